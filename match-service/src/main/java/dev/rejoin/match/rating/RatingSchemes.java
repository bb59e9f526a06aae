package dev.rejoin.match.rating;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.platform.db.GameDatabase;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Picks a game's scheme, and gives its ratings their ranks. */
@Component
public class RatingSchemes {
    private final Map<RatingRules.Scheme, RatingScheme> byName = new EnumMap<>(RatingRules.Scheme.class);

    RatingSchemes(List<RatingScheme> schemes) {
        schemes.forEach(scheme -> byName.put(scheme.name(), scheme));
    }

    public RatingScheme of(Game game) {
        return requireNonNull(byName.get(game.rating().scheme()));
    }

    /** Has an entry for every id. Call it inside {@link GameDatabase}. */
    public Map<Integer, Rating> ratings(Game game, Collection<Integer> players) {
        return ranked(game, of(game).ratings(game, players));
    }

    /** Asks every scheme, in a fixed order, as the game may have had another when the matches were played. */
    public void revoke(Game game, long revision, List<Long> matches, Instant now) {
        byName.values().forEach(scheme -> scheme.revoke(game, revision, matches, now));
    }

    public static Map<Integer, Rating> ranked(Game game, Map<Integer, Integer> ratings) {
        return ratings.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> ranked(game, entry.getValue())));
    }

    /** Ranks are not stored, so they follow the game file. */
    static Rating ranked(Game game, int rating) {
        long reached = game.rating().rankStarts().stream()
                .filter(start -> start <= rating)
                .count();
        return new Rating(rating, (int) reached - 1);
    }
}
