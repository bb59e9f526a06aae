package dev.rejoin.match.play;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.match.rating.Score;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A match as players see it. */
public record MatchView(
        String id,
        String state,
        @Nullable String reason,
        @Nullable String level,
        String checksum,
        @Nullable String mode,
        @Nullable String server,
        @Nullable PlayerRef host,
        @Nullable PlayerRef cancelledBy,
        List<Player> players,
        List<Outcome> scores,
        Instant startedAt,
        @Nullable Instant finishedAt) {
    public record Player(int id, String name, boolean confirmed) {}

    /** A reported score, and the player's rating right after it. */
    public record Outcome(@JsonUnwrapped Score reported, boolean counted, int rating) {}
}
