package dev.rejoin.match.rating;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.api.Rating;
import dev.rejoin.platform.db.DurableEvents;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Event;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Tells players of a higher rank. */
@Component
public class Promotions {
    private final DurableEvents events;

    Promotions(DurableEvents events) {
        this.events = events;
    }

    /** Call it inside the write that changed the ratings. Both maps have the same players. */
    public void announce(Game game, Map<Integer, Rating> before, Map<Integer, Rating> after) {
        after.forEach((player, now) -> {
            if (now.rank() > requireNonNull(before.get(player)).rank()) {
                events.toPlayers(
                        game,
                        List.of(player),
                        Event.of("rank.changed")
                                .with("rating", now.rating())
                                .with("rank", now.rank())
                                .with("name", game.rating().ranks().get(now.rank())));
            }
        });
    }
}
