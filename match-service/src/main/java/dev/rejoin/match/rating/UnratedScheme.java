package dev.rejoin.match.rating;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** For a game whose file has no {@code rating}. */
@Component
class UnratedScheme implements RatingScheme {
    @Override
    public RatingRules.Scheme name() {
        return RatingRules.Scheme.NONE;
    }

    @Override
    public Map<Integer, Integer> ratings(Game game, Collection<Integer> players) {
        return players.stream().distinct().collect(Collectors.toMap(player -> player, player -> 0));
    }
}
