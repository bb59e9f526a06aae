package dev.rejoin.platform.db;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.live.EventSender;
import java.time.Clock;
import java.util.Collection;
import java.util.List;

/** Sends events about a durable write, through the outbox. */
public final class DurableEvents {
    private final Outbox.Lane<Delivery> lane;
    private final Clock clock;

    record Delivery(List<Integer> players, String event) {}

    DurableEvents(Outbox outbox, EventSender events, Clock clock) {
        this.clock = clock;
        this.lane = outbox.lane(
                "events",
                Delivery.class,
                (game, delivery, repeatKey) -> events.toPlayers(game, delivery.players(), delivery.event(), repeatKey));
    }

    /** Call it inside the write. The event goes to all the players' active sessions. */
    public void toPlayers(Game game, Collection<Integer> profileIds, Event event) {
        lane.add(game, new Delivery(List.copyOf(profileIds), event.json(clock.instant())));
    }
}
