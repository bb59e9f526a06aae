package dev.rejoin.profile.session;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.AccountErased;
import dev.rejoin.profile.account.PasswordChanged;
import java.net.InetAddress;
import java.time.Clock;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Opens and closes sessions in the database, and makes the backplane follow. */
@Service
public class SessionService {

    private final GameDatabase database;
    private final SessionRepository repository;
    private final LiveTable<LiveSession> live;
    private final OnlinePlayerSync playerSync;
    private final CompanionSessions companions;
    private final Mailboxes mailboxes;
    private final Limits limits;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;
    private final Outbox.Lane<String> changes;

    SessionService(
            GameDatabase database,
            SessionRepository repository,
            LiveSessions live,
            OnlinePlayerSync playerSync,
            CompanionSessions companions,
            Backplane backplane,
            Limits limits,
            ApplicationEventPublisher publisher,
            Clock clock,
            Outbox outbox) {
        this.database = database;
        this.repository = repository;
        this.live = live.table();
        this.playerSync = playerSync;
        this.companions = companions;
        this.mailboxes = backplane.mailboxes();
        this.limits = limits;
        this.publisher = publisher;
        this.clock = clock;
        this.changes = outbox.lane("sessions", String.class, (game, id, repeatKey) -> follow(game, id));
    }

    /**
     * Inside a write that holds the account's lock. The new session reaches the backplane before the one that it
     * replaces leaves, so friends never see the player go offline.
     */
    void open(Game game, LiveSession session, InetAddress from, boolean retail) {
        publisher.publishEvent(new LoggingIn(game, session.accountId(), from));
        boolean shared = game.gamespy().profiles().sharedAccount();
        // In a shared account, GameSpy logins neither displace nor are displaced.
        List<LiveSession> sameKind =
                repository.findByAccountIdAndClosedForIsNullOrderByLastSeen(session.accountId()).stream()
                        .filter(other -> !shared || other.isRetail() == retail)
                        .map(StoredSession::live)
                        .filter(other -> other.profileId() == session.profileId() && other.client() == session.client())
                        .toList();
        if (shared && retail && sameKind.size() >= limits.of(Limit.SHARED_ACCOUNT_LOGINS)) {
            throw Refusal.full("This account has %d logins, and can take no more.".formatted(sameKind.size()));
        }
        repository.save(new StoredSession(session, from, retail, clock.instant()));
        changes.add(game, session.id());
        int allowed = session.client() == ClientKind.GAME ? 1 : limits.of(Limit.SESSIONS_PER_PROFILE);
        if (sameKind.size() >= allowed && !(shared && retail)) {
            Set<String> active = live
                    .getAll(game, sameKind.stream().map(LiveSession::id).toList())
                    .stream()
                    .map(LiveSession::id)
                    .collect(Collectors.toSet());
            sameKind.stream()
                    .sorted(Comparator.comparing(other -> active.contains(other.id())))
                    .limit(sameKind.size() - allowed + 1L)
                    .forEach(old -> closeInWrite(game, old.id(), CloseReason.REPLACED));
        }
    }

    void close(Game game, Collection<String> ids, CloseReason reason) {
        if (!ids.isEmpty()) {
            database.change(game, () -> ids.stream().sorted().forEach(id -> closeInWrite(game, id, reason)));
        }
    }

    List<LiveSession> allOpen(Game game, ClientKind client) {
        return database.read(game, () -> repository.findByClientAndClosedForIsNull(client)).stream()
                .map(StoredSession::live)
                .toList();
    }

    /** Brings back a session that the backplane lacks: a companion that was idle, or any after a loss of live state. */
    public Optional<LiveSession> resume(Game game, String id) {
        return stored(game, id).map(session -> {
            if (session.active() && session.client() == ClientKind.COMPANION) {
                if (companions.hasExpired(game, id)) {
                    close(game, List.of(id), CloseReason.EXPIRED);
                    return session.closed(CloseReason.EXPIRED.wireName());
                }
                companions.markSeen(game, List.of(id));
            }
            return publish(game, session);
        });
    }

    /** Copies a session to the backplane, and gives what stands there. A closed one is never reopened. */
    LiveSession publish(Game game, LiveSession session) {
        LiveSession standing;
        if (session.active()) {
            // The session's own record comes last, as requests are let in from then on.
            Await.result(mailboxes.open(session.id()));
            playerSync.add(game, session);
            standing = requireNonNull(live.update(game, session.id(), current -> current == null ? session : current)
                    .after());
            // A slow replica that is still putting this companion to rest may have dropped the mailbox just now.
            Await.result(mailboxes.open(session.id()));
        } else {
            live.put(game, session.id(), session);
            standing = session;
            Await.result(mailboxes.seal(
                    session.id(),
                    Event.of("session.closed")
                            .with("session", session.id())
                            .with("reason", session.closedFor())
                            .json(clock.instant())));
        }
        playerSync.settle(game, session.profileId(), session.id());
        if (standing.active()) {
            publisher.publishEvent(new SessionActivated(game, session.profileId()));
        }
        return standing;
    }

    @EventListener
    void on(PasswordChanged change) {
        openOf(change.by().accountId())
                .filter(session -> !session.id().equals(change.by().session()))
                .forEach(session -> closeInWrite(change.by().game(), session.id(), CloseReason.LOGOUT));
    }

    @EventListener
    void on(AccountErased erasure) {
        openOf(erasure.accountId()).forEach(session -> closeInWrite(erasure.game(), session.id(), CloseReason.LOGOUT));
    }

    /** For one that is on the backplane. Its profile's id may be given out again if the database has gone back. */
    void closeUnlessStored(Game game, String id) {
        if (stored(game, id).isEmpty()) {
            follow(game, id);
        }
    }

    /** A session that the database lacks, as after going back to a backup, must not live on. */
    private void follow(Game game, String id) {
        stored(game, id)
                .or(() -> live.get(game, id)
                        .filter(LiveSession::active)
                        .map(orphan -> orphan.closed(CloseReason.EXPIRED.wireName())))
                .ifPresent(session -> publish(game, session));
    }

    void closeInWrite(Game game, String id, CloseReason reason) {
        repository.close(id, reason.wireName(), clock.instant());
        changes.add(game, id);
    }

    private Stream<LiveSession> openOf(long accountId) {
        return repository.findByAccountIdAndClosedForIsNullOrderByLastSeen(accountId).stream()
                .map(StoredSession::live);
    }

    private Optional<LiveSession> stored(Game game, String id) {
        return database.read(game, () -> repository.findById(id)).map(StoredSession::live);
    }
}
