package dev.rejoin.match.rating;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.db.DurableEvents;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Tells players of a rank that their own play has won or lost. */
@Component
public class PromotionNotifier {
    private final DurableEvents events;
    private final RatingSchemes schemes;

    PromotionNotifier(DurableEvents events, RatingSchemes schemes) {
        this.events = events;
        this.schemes = schemes;
    }

    /** Call it inside the write that changed the ratings. Both maps have the same players. */
    public void announce(Game game, Map<Integer, Rating> before, Map<Integer, Rating> after) {
        after.forEach((player, now) -> {
            int previous = requireNonNull(before.get(player)).rank();
            if (now.rank() > previous
                    || (now.rank() < previous && schemes.of(game).demotes())) {
                events.toPlayers(
                        game,
                        List.of(player),
                        Event.of("rank.changed")
                                .with("rating", now.rating())
                                .with("rank", now.rank())
                                .with("previousRank", previous)
                                .with("name", game.rating().ranks().get(now.rank())));
            }
        });
    }
}
