package dev.rejoin.lobby.join;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.lobby.login.Ticket;
import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.platform.live.EventSender;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Tells the host, the joiner and the metrics what becomes of a join. The mailboxes drop a second copy of an event. */
@Component
class JoinNotifier {
    private final EventSender events;
    private final RatingCache ratings;
    private final MeterRegistry meters;

    JoinNotifier(EventSender events, RatingCache ratings, MeterRegistry meters) {
        this.events = events;
        this.ratings = ratings;
        this.meters = meters;
    }

    void requested(
            Game game, Join join, ListedServer server, OnlinePlayer joiner, String address, Map<String, String> data) {
        events.toSessions(
                game,
                List.of(join.hostSession()),
                Event.of("join.requested")
                        .with("join", join.id())
                        .with("server", server.view())
                        .with("profile", ratings.view(game, joiner.card()))
                        .with("address", address)
                        .with("key", join.key())
                        .with("observer", join.observer())
                        .with("data", data)
                        .once("join.requested/" + join.id()));
    }

    void answered(Game game, Join join, Join.Answer answer) {
        events.toSessions(game, join.audience(), answerEvent(join.id(), answer, join.key()));
    }

    void ticketed(Caller joiner, Ticket ticket, ListedServer server) {
        Join.Answer answer = new Join.Answer(Join.Outcome.ACCEPTED, null, server.address());
        Event event = answerEvent(ticket.join(), answer, ticket.word())
                .with("login", ticket.login())
                .with("ticket", ticket.word());
        events.toSessions(joiner.game(), List.of(joiner.session()), event);
        count(joiner.game(), answer.outcome().id());
    }

    void count(Game game, String outcome) {
        meters.counter("rejoin.joins", "game", game.id(), "outcome", outcome).increment();
    }

    private static Event answerEvent(String join, Join.Answer answer, String key) {
        return Event.of("join.answered")
                .with("join", join)
                .with("accepted", answer.accepted())
                .with("reason", answer.reason())
                .with("address", answer.address())
                .with("key", answer.accepted() ? key : null)
                .once("join.answered/" + join);
    }
}
