package dev.rejoin.lobby.room;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Caller;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Someone who wants to be heard, by any protocol.
 *
 * @param account the one that they have proved or else claim. A claim can get them muted, but never uses up its owner's rate.
 * @param connection the id of their connection, or null if they speak through a session
 */
public record Speaker(
        Game game,
        InetAddress address,
        @Nullable Long account,
        boolean proved,
        @Nullable String connection) {
    static Speaker of(Caller caller) {
        return new Speaker(caller.game(), caller.address(), caller.accountId(), true, null);
    }

    String rateKey() {
        return proved && account != null ? Caller.accountKey(game, account, address) : requireNonNull(connection);
    }
}
