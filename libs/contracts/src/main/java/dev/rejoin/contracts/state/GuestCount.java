package dev.rejoin.contracts.state;

import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import java.time.Instant;

/**
 * How many people are on a game's servers or in its GameSpy chat without being among its {@code OnlinePlayers}.
 * lobby-service counts them. A game without a record has none.
 *
 * @param validUntil so that the count does not outlive lobby-service
 */
public record GuestCount(int people, Instant validUntil) {
    /** The key of a game's one record. */
    public static final String KEY = "current";

    public static LiveTable<GuestCount> table(LiveTables tables) {
        return tables.lasting("guest-counts", GuestCount.class);
    }
}
