package dev.rejoin.contracts.live;

import dev.rejoin.contracts.api.Ids;

/** This start of this application. A record that is tied to a socket names it, so that a topic can reach its holder. */
public record Replica(String id) {
    public static Replica random() {
        return new Replica(Ids.random().substring(0, 16));
    }
}
