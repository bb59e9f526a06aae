package dev.rejoin.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A hosted game that others can join.
 *
 * @param host null for a server of an old protocol, which is joined by its address
 * @param address null for a server in a player's home; those whom it admits get it in {@link Event.JoinAnswered}
 */
public record Server(
        String id,
        Protocol protocol,
        String name,
        @Nullable Player host,
        @Nullable String room,
        @Nullable String map,
        @Nullable String mode,
        int maxPlayers,
        List<Seat> players,
        @Nullable Integer minRank,
        @Nullable Integer maxRank,
        boolean dedicated,
        @Nullable InetSocketAddress address,
        Map<String, String> rules,
        Instant updatedAt) {

    public enum Protocol {
        REJOIN,
        GAMESPY,
        QUAKEWORLD,
        @JsonEnumDefaultValue
        UNKNOWN
    }

    /** A line of the roster. It has a profile id only for the host and for players whose join was accepted. */
    public record Seat(
            @Nullable Integer id, String name, @Nullable Long score) {

        /** Makes a line for {@link ServerSettings#players}. Unlike the constructor, this stays as it is. */
        public static Seat of(@Nullable Integer id, String name, @Nullable Long score) {
            return new Seat(id, name, score);
        }
    }
}
