package dev.rejoin.match.adapter.gamespy;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.persist.SlotContent;
import dev.rejoin.match.persist.SlotKey;
import dev.rejoin.match.rating.PlayerStats;
import dev.rejoin.match.rating.StatsView;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** The format {@code personal-stats}: the rating at index 0 of the public read-only data, and each level's bests after it. */
@Component
class PersonalStats {
    private final PlayerStats stats;
    private final Clock clock;

    PersonalStats(PlayerStats stats, Clock clock) {
        this.stats = stats;
        this.clock = clock;
    }

    SlotContent read(Game game, SlotKey slot) {
        return new SlotContent(
                pairs(stats.ofAnyId(game, slot.player()), slot.index()).text(),
                clock.instant().getEpochSecond());
    }

    private static BackslashPairs pairs(StatsView stats, int index) {
        if (index == 0) {
            return BackslashPairs.EMPTY.with("Rating", stats.rating());
        }
        StatsView.LevelStats level = stats.levels().get(index - 1);
        return BackslashPairs.EMPTY
                .with("HighScore", Math.min(level.score(), Integer.MAX_VALUE))
                .with("HighCombo", Math.min(level.combo(), Integer.MAX_VALUE));
    }
}
