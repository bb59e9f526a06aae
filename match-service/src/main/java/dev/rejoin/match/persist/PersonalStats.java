package dev.rejoin.match.persist;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.StatsRules;
import dev.rejoin.match.rating.StatsView;
import dev.rejoin.wire.gamespy.BackslashPairs;

/** The format {@code personal-stats}: the rating at index 0 of the public read-only data, and each level's bests after it. */
final class PersonalStats {
    private PersonalStats() {}

    static boolean fills(Game game, SlotKey slot) {
        return game.gamespy().stats().formats().contains(StatsRules.Format.PERSONAL_STATS)
                && slot.type() == SlotKey.PUBLIC_READ_ONLY
                && slot.index() <= game.levels().size();
    }

    static String text(StatsView stats, int index) {
        if (index == 0) {
            return BackslashPairs.EMPTY.with("Rating", stats.rating()).text();
        }
        StatsView.LevelStats level = stats.levels().get(index - 1);
        return BackslashPairs.EMPTY
                .with("HighScore", Math.min(level.score(), Integer.MAX_VALUE))
                .with("HighCombo", Math.min(level.combo(), Integer.MAX_VALUE))
                .text();
    }
}
