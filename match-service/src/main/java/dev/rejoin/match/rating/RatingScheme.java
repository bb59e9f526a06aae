package dev.rejoin.match.rating;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.platform.db.GameDatabase;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One way to earn a rating. Each is a bean, and {@link RatingSchemes} picks a game's. The defaults are those of a scheme
 * that ranks no match. Whatever reads or writes is called inside {@link GameDatabase}.
 */
public interface RatingScheme {
    /** What a game file calls it. */
    RatingRules.Scheme name();

    /** Has an entry for every id, whether or not there is such a player. */
    Map<Integer, Integer> ratings(Game game, Collection<Integer> players);

    /** The rating to show beside a player's bests. A scheme that derives it from those need not read them again. */
    default int rating(Game game, int player, AllTimeBests bests) {
        return requireNonNull(ratings(game, List.of(player)).get(player));
    }

    /** Whether it rates the scores and places that hosts report. */
    default boolean ratesResults() {
        return false;
    }

    /** Whether a player's own match can cost them a rank. */
    default boolean demotes() {
        return false;
    }

    /** A result's rows, with any that the scheme adds for confirmed players whom it leaves out. */
    default List<Score> withLeavers(List<Score> scores, List<Integer> confirmed) {
        return scores;
    }

    /** Those of the confirmed players' rows that the scheme can rate. Without any, the match has too few players. */
    default List<Score> contenders(List<Score> confirmed, Function<Score, Long> accountOf) {
        return confirmed;
    }

    /** The counted players' standings are locked by now, so their other matches wait and then start from this one. */
    default void count(RankedMatch match) {}

    /** Takes back what matches have earned, by their numbers. Call it inside a write that has the game to itself. */
    default void revoke(Game game, long revision, List<Long> matches, Instant now) {}

    /** Where the table {@code standing} has its ratings. Null if they are what {@link #scale} makes of bests. */
    default @Nullable String ratingColumn() {
        return null;
    }

    /** @param marks as they are stored, by level */
    default RatingScale scale(Game game, Map<Integer, LevelMarks> marks) {
        return RatingScale.UNRATED;
    }
}
