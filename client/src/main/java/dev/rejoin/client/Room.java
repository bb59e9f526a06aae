package dev.rejoin.client;

import org.jspecify.annotations.Nullable;

/** A room, with counts of its players and servers. A null rank bound is no bound. */
public record Room(
        String id,
        String name,
        int players,
        int maxPlayers,
        int servers,
        @Nullable Integer minRank,
        @Nullable Integer maxRank) {

    /** Someone in a room. The id is null for a player whom an old protocol does not identify. */
    public record Member(@Nullable Integer id, String name) {}
}
