package dev.rejoin.match.snapshot;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Game;
import java.net.InetAddress;

/**
 * The connection over which a snapshot came.
 *
 * @param connection the number that gives the players' challenge
 * @param secret unique to the connection, as the number alone may not be
 */
public record SnapshotOrigin(Game game, String gamename, InetAddress address, int connection, String secret) {
    String matchId(int hostsNumber) {
        return Ids.hashOf(secret + "/" + hostsNumber);
    }
}
