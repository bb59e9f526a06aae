package dev.rejoin.client;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * What a game consists of.
 *
 * @param ranks their names, indexed by rank
 * @param limits the lengths and counts to keep within, by name
 */
public record Game(
        String id,
        String name,
        List<Level> levels,
        int maxRating,
        List<String> ranks,
        List<InetSocketAddress> stun,
        Map<String, Integer> ports,
        Map<String, Long> limits) {

    /** The checksum is written like {@code 0x2a179957}. */
    public record Level(String name, String script, String checksum) {}

    /** A game as the list of all games shows it. */
    public record Summary(String id, String name, URI url, int playersOnline) {}
}
