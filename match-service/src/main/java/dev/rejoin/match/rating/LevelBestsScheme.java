package dev.rejoin.match.rating;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.RatingRules;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Derives ratings from players' bests and the marks, so they are exact on every replica and never wait for the boards. */
@Component
class LevelBestsScheme implements RatingScheme {
    private final BestsReader reader;

    LevelBestsScheme(BestsReader reader) {
        this.reader = reader;
    }

    @Override
    public RatingRules.Scheme name() {
        return RatingRules.Scheme.LEVEL_BESTS;
    }

    @Override
    public Map<Integer, Integer> ratings(Game game, Collection<Integer> players) {
        AllTimeBests bests = reader.allTime(players);
        RatingScale scale = scale(game, bests.marks());
        return players.stream()
                .distinct()
                .collect(Collectors.toMap(
                        player -> player, player -> scale.rate(bests.matchesOf(player), bests.of(player))));
    }

    @Override
    public int rating(Game game, int player, AllTimeBests bests) {
        return scale(game, bests.marks()).rate(bests.matchesOf(player), bests.of(player));
    }

    @Override
    public boolean ratesResults() {
        return true;
    }

    @Override
    public RatingScale scale(Game game, Map<Integer, LevelMarks> marks) {
        return RatingScale.of(game, marks);
    }
}
