package dev.rejoin.contracts.state;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whether a game takes logins. motd-service stores it and announces it; a game without a record is available. */
public record Availability(
        State status, @Nullable String message, @Nullable Instant until) {
    public static final Availability AVAILABLE = new Availability(State.AVAILABLE, null, null);

    /** The key of a game's one record. */
    public static final String KEY = "current";

    public enum State {
        @JsonProperty("available")
        AVAILABLE,
        @JsonProperty("maintenance")
        MAINTENANCE,
        @JsonProperty("retired")
        RETIRED
    }

    public static LiveTable<Availability> table(LiveTables tables) {
        return tables.lasting("availability", Availability.class);
    }
}
