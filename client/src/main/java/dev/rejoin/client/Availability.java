package dev.rejoin.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whether the game takes logins, and if not, what to tell the player. */
public record Availability(
        Status status, @Nullable String message, @Nullable Instant until) {

    public enum Status {
        AVAILABLE,
        MAINTENANCE,
        RETIRED,
        @JsonEnumDefaultValue
        UNKNOWN
    }
}
