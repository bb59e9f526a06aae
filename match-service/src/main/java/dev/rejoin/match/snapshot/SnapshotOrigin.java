package dev.rejoin.match.snapshot;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Game;
import java.net.InetAddress;

/**
 * The connection over which a snapshot came.
 *
 * @param playerChallenge what players answer on this connection
 * @param secret unique to the connection, as the challenge may not be
 */
public record SnapshotOrigin(Game game, String gamename, InetAddress address, String playerChallenge, String secret) {
    String matchId(int hostsNumber) {
        return Ids.hashOf(secret + "/" + hostsNumber);
    }
}
