package dev.rejoin.gateway.route;

import dev.rejoin.gateway.connection.HostHeader;
import dev.rejoin.platform.game.Game;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request's host and path point at.
 *
 * @param gameId what follows {@code /g/}, if the path starts so
 * @param path raw, and without the game's prefix
 * @param fitting the operations of that path, whatever their methods
 * @param operation the one among them that has the request's method
 */
public record RequestTarget(
        HostHeader host,
        @Nullable String gameId,
        @Nullable Game game,
        String path,
        @Nullable String query,
        List<ApiOperation> fitting,
        @Nullable ApiOperation operation) {

    /** An id that is no game's is a mistake even where no game is needed. */
    public boolean lacksGame() {
        return game == null
                && (gameId != null
                        || fitting.stream().noneMatch(each -> each.access() == ApiOperation.Access.ANYWHERE));
    }
}
