package dev.rejoin.gateway.route;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.game.Game;
import io.netty.channel.EventLoop;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * A request, once its route and its game are known.
 *
 * @param game null only on a route that needs none
 * @param target the raw path and query, without the game's prefix
 * @param origin the scheme, host and port that the player asked for
 * @param reachedAt the gateway's own address on this connection
 */
public record Visit(
        Route route,
        @Nullable Game game,
        String target,
        InetAddress address,
        String origin,
        InetAddress reachedAt,
        String requestId,
        EventLoop loop) {
    public Game requireGame() {
        return requireNonNull(game);
    }
}
