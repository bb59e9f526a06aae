package dev.rejoin.lobby.server;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an old protocol's adapter keeps with a server, beyond its settings and roster.
 *
 * @param gamePort null if players connect to the port that answers queries
 * @param publicHost whether the game file made its address public when it last reported
 * @param keys as the host sent them, its private addresses included. They are for that protocol's browsers only.
 * @param nameKeys those of the keys that hold the server's name
 * @param messageRoute how to reach the host, in a form that only the adapter reads; null if it takes no messages
 */
public record ProtocolData(
        QueryProtocol queryProtocol,
        @Nullable Integer gamePort,
        boolean publicHost,
        Map<String, String> keys,
        List<String> nameKeys,
        @Nullable String messageRoute) {
    /** The other keys stay: a game may need any of them to join, and can ask the host anyway. */
    ProtocolData withName(String name) {
        Map<String, String> renamed = new LinkedHashMap<>(keys);
        nameKeys.forEach(key -> renamed.replace(key, name));
        return new ProtocolData(queryProtocol, gamePort, publicHost, renamed, nameKeys, messageRoute);
    }
}
