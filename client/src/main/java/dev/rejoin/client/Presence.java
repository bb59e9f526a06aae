package dev.rejoin.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import org.jspecify.annotations.Nullable;

/** What a friend is doing. The room and the server are ids. */
public record Presence(
        Status status,
        @Nullable String text,
        @Nullable String room,
        @Nullable String server) {

    public enum Status {
        ONLINE,
        AWAY,
        PLAYING,
        OFFLINE,
        @JsonEnumDefaultValue
        UNKNOWN
    }
}
