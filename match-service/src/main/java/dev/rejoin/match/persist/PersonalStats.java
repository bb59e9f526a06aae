package dev.rejoin.match.persist;

import dev.rejoin.match.rating.Stats;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.StatsRules;
import dev.rejoin.wire.gamespy.Pairs;

/** The format {@code personal-stats}: the rating at index 0 of the public read-only data, and each level's bests after it. */
final class PersonalStats {
    private PersonalStats() {}

    static boolean fills(Game game, Slot slot) {
        return game.gamespy().stats().formats().contains(StatsRules.Format.PERSONAL_STATS)
                && slot.type() == Slot.PUBLIC_READ_ONLY
                && slot.index() <= game.levels().size();
    }

    static String text(Stats stats, int index) {
        if (index == 0) {
            return Pairs.EMPTY.with("Rating", stats.rating()).text();
        }
        Stats.LevelStats level = stats.levels().get(index - 1);
        return Pairs.EMPTY
                .with("HighScore", Math.min(level.score(), Integer.MAX_VALUE))
                .with("HighCombo", Math.min(level.combo(), Integer.MAX_VALUE))
                .text();
    }
}
