package dev.rejoin.profile.session;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.platform.backplane.Backplane;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Puts a session on the backplane and takes it off: its record, its mailbox and its place in the online player. */
@Component
class LiveSessionSync {
    private final OnlinePlayerSync playerSync;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;
    private final LiveTable<LiveSession> live;
    private final Backplane backplane;

    LiveSessionSync(
            LiveSessions sessions,
            OnlinePlayerSync playerSync,
            Backplane backplane,
            ApplicationEventPublisher publisher,
            Clock clock) {
        this.playerSync = playerSync;
        this.publisher = publisher;
        this.clock = clock;
        this.live = sessions.table();
        this.backplane = backplane;
    }

    /** Copies a session to the backplane, and gives what stands there. A closed one is never reopened. */
    LiveSession publish(Game game, LiveSession session) {
        LiveSession stored;
        if (session.active()) {
            // The session's own record comes last, as requests are let in from then on.
            Await.result(backplane.mailboxes(game.id()).open(session.id()));
            playerSync.add(game, session);
            stored = requireNonNull(live.update(game, session.id(), current -> current == null ? session : current)
                    .after());
            // A slow replica that is still putting this companion to rest may have dropped the mailbox just now.
            Await.result(backplane.mailboxes(game.id()).open(session.id()));
        } else {
            live.put(game, session.id(), session);
            stored = session;
            Await.result(backplane
                    .mailboxes(game.id())
                    .seal(
                            session.id(),
                            Event.of("session.closed")
                                    .with("session", session.id())
                                    .with("reason", session.closedFor())
                                    .json(clock.instant())));
        }
        playerSync.settle(game, session.profileId(), session.id());
        if (stored.active()) {
            publisher.publishEvent(new SessionActivated(game, session.profileId()));
        }
        return stored;
    }

    Optional<LiveSession> find(Game game, String id) {
        return live.get(game, id);
    }

    void remove(Game game, LiveTable.Entry<LiveSession> entry) {
        Await.result(backplane.mailboxes(game.id()).drop(entry.key()));
        if (!live.removeIfUnchanged(game, entry) && live.get(game, entry.key()).isPresent()) {
            // Another replica came first, and the companion has resumed since.
            Await.result(backplane.mailboxes(game.id()).open(entry.key()));
        }
        playerSync.settle(game, entry.value().profileId(), entry.key());
    }

    /** For a session that the database lacks, as after going back to a backup. It must not live on. */
    void closeOrphan(Game game, String id) {
        live.get(game, id)
                .filter(LiveSession::active)
                .ifPresent(orphan -> publish(game, orphan.closed(CloseReason.EXPIRED.wireName())));
    }

    /** Those that the backplane lacks come first, and otherwise the order is kept. */
    List<LiveSession> restingFirst(Game game, List<LiveSession> sessions) {
        Set<String> present = live
                .getAll(game, sessions.stream().map(LiveSession::id).toList())
                .stream()
                .map(LiveSession::id)
                .collect(Collectors.toSet());
        return sessions.stream()
                .sorted(Comparator.comparing(session -> present.contains(session.id())))
                .toList();
    }
}
