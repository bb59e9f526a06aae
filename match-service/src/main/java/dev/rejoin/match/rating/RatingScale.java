package dev.rejoin.match.rating;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.Level;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The scheme {@code level-bests} at one moment. While two scales are equal, equal bests give equal ratings.
 *
 * @param marks of the levels that the game file has now; bests on any other earn nothing
 */
public record RatingScale(Map<Integer, LevelMarks> marks) {
    public static final RatingScale UNRATED = new RatingScale(Map.of());

    private static final int POINTS_PER_MATCH = 10;
    private static final int MAX_POINTS_FOR_PLAYING = 500;

    static RatingScale of(Game game, Map<Integer, LevelMarks> stored) {
        return new RatingScale(game.levels().stream()
                .map(Level::checksum)
                .collect(Collectors.toMap(level -> level, level -> stored.getOrDefault(level, LevelMarks.NONE))));
    }

    public boolean rates() {
        return !marks.isEmpty();
    }

    public int pointsForPlaying(int matches) {
        return rates() ? (int) Math.min(MAX_POINTS_FOR_PLAYING, (long) POINTS_PER_MATCH * matches) : 0;
    }

    public LevelMarks marksOf(int level) {
        return marks.getOrDefault(level, LevelMarks.NONE);
    }

    int rate(int matches, Collection<LevelBest> allTimeBests) {
        return pointsForPlaying(matches)
                + allTimeBests.stream()
                        .mapToInt(best -> marksOf(best.level()).pointsFor(best.score(), best.combo()))
                        .sum();
    }
}
