package dev.rejoin.lobby.room;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Caller;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Someone who wants to be heard through a connection of an old protocol.
 *
 * @param account the one that they have proved or else claim. A claim can get them muted, but never uses up its owner's rate.
 * @param connection the id of their connection
 */
public record Speaker(
        Game game, InetAddress address, @Nullable Long account, boolean proved, String connection) {
    String rateKey() {
        return proved && account != null ? Caller.accountKey(game, account, address) : connection;
    }
}
