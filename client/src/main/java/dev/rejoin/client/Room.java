package dev.rejoin.client;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Map;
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

    /** A member with their {@link Profile}'s public fields. One without an id has no pairs, no time of creation, and rating and rank 0. */
    public record Occupant(
            @Nullable Integer id,
            String name,
            Map<String, String> data,
            @JsonProperty("protected") Map<String, String> protectedData,
            int rating,
            int rank,
            @Nullable Instant createdAt) {}
}
