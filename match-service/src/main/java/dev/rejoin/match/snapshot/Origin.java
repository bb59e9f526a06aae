package dev.rejoin.match.snapshot;

import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.game.Game;
import java.net.InetAddress;

/**
 * The connection over which a snapshot came.
 *
 * @param connection the number that gives the players' challenge
 * @param secret unique to the connection, as the number alone may not be
 */
public record Origin(Game game, String gamename, InetAddress address, int connection, String secret) {
    String matchId(int hostsNumber) {
        return Ids.hashOf(secret + "/" + hostsNumber);
    }
}
