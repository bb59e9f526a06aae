package dev.rejoin.match.rating;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.contracts.game.RatingRules;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The scheme {@code level-bests} at one moment. While two scales are equal, equal bests give equal ratings.
 *
 * @param marks of the levels that the game file has now; bests on any other earn nothing
 */
public record RatingScale(int maxRating, int maxRank, Map<Integer, LevelMarks> marks) {
    public static final RatingScale UNRATED = new RatingScale(0, 0, Map.of());

    private static final int POINTS_PER_MATCH = 10;

    public static RatingScale of(Game game, Map<Integer, LevelMarks> stored) {
        return switch (game.rating().scheme()) {
            case NONE, FRAGS -> UNRATED;
            case LEVEL_BESTS ->
                new RatingScale(
                        game.maxRating(),
                        game.maxRank(),
                        game.levels().stream()
                                .map(Level::checksum)
                                .collect(Collectors.toMap(
                                        level -> level, level -> stored.getOrDefault(level, LevelMarks.NONE))));
        };
    }

    public boolean rates() {
        return maxRating > 0;
    }

    public int pointsForPlaying(int matches) {
        return rates() ? (int) Math.min(RatingRules.POINTS_FOR_PLAYING, (long) POINTS_PER_MATCH * matches) : 0;
    }

    public LevelMarks marksOf(int level) {
        return marks.getOrDefault(level, LevelMarks.NONE);
    }

    Rating rate(int matches, Collection<LevelBest> allTimeBests) {
        int rating = pointsForPlaying(matches)
                + allTimeBests.stream()
                        .mapToInt(best -> marksOf(best.level()).pointsFor(best.score(), best.combo()))
                        .sum();
        return rates() ? new Rating(rating, maxRank * rating / maxRating) : Rating.NONE;
    }
}
