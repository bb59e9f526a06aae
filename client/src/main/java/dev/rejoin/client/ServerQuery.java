package dev.rejoin.client;

import java.util.LinkedHashMap;
import java.util.Map;

/** Builds the request for {@link Servers#list(ServerQuery)}. */
public final class ServerQuery {

    final Map<String, String> parameters = new LinkedHashMap<>();

    public ServerQuery room(String room) {
        parameters.put("room", room);
        return this;
    }

    /** A condition on fields and rules, such as {@code map = 'Boston' and maxPlayers >= 4}. */
    public ServerQuery filter(String condition) {
        parameters.put("filter", condition);
        return this;
    }

    /** Fields or rule names. A {@code -} before one sorts it descending. */
    public ServerQuery sort(String... keys) {
        parameters.put("sort", String.join(",", keys));
        return this;
    }
}
