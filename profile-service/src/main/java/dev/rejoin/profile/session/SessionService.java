package dev.rejoin.profile.session;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.LoginProtocol;
import dev.rejoin.profile.account.PasswordProof;
import java.net.InetAddress;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Opens and closes sessions in the database, and makes the backplane follow. */
@Service
public class SessionService {

    private final GameDatabase database;
    private final SessionRepository repository;
    private final LiveSessionSync sync;
    private final CompanionSessions companions;
    private final Limits limits;
    private final Clock clock;
    private final Outbox.Lane<String> changes;

    SessionService(
            GameDatabase database,
            SessionRepository repository,
            LiveSessionSync sync,
            CompanionSessions companions,
            Limits limits,
            Clock clock,
            Outbox outbox) {
        this.database = database;
        this.repository = repository;
        this.sync = sync;
        this.companions = companions;
        this.limits = limits;
        this.clock = clock;
        this.changes = outbox.lane(
                "sessions",
                String.class,
                (game, id, repeatKey) -> stored(game, id)
                        .ifPresentOrElse(session -> sync.publish(game, session), () -> sync.closeOrphan(game, id)));
    }

    /**
     * Inside a write that holds the account's lock. The new session reaches the backplane before the one that it
     * replaces leaves, so friends never see the player go offline.
     */
    void open(Game game, LiveSession session, InetAddress from, PasswordProof proof) {
        LoginProtocol protocol = proof.protocol();
        boolean shared = game.gamespy().profiles().sharedAccount();
        // In a shared account, GameSpy logins neither displace nor are displaced.
        boolean coexists = shared && protocol == LoginProtocol.GAMESPY;
        List<LiveSession> sameKind =
                repository.findByAccountIdAndClosedForIsNullOrderByLastSeen(session.accountId()).stream()
                        .filter(other -> !shared || other.protocol() == protocol)
                        .map(StoredSession::live)
                        .filter(other -> other.profileId() == session.profileId() && other.client() == session.client())
                        .toList();
        if (coexists && sameKind.size() >= limits.of(Limit.SHARED_ACCOUNT_LOGINS)) {
            throw Refusal.full("This account has %d logins, and can take no more.".formatted(sameKind.size()));
        }
        repository.save(new StoredSession(session, from, proof, clock.instant()));
        changes.add(game, session.id());
        int allowed = session.client() == ClientKind.GAME ? 1 : limits.of(Limit.SESSIONS_PER_PROFILE);
        if (sameKind.size() >= allowed && !coexists) {
            sync.restingFirst(game, sameKind).stream()
                    .limit(sameKind.size() - allowed + 1L)
                    .forEach(old -> closeInWrite(game, old.id(), CloseReason.REPLACED));
        }
    }

    public void logOut(Caller caller) {
        close(caller.game(), List.of(caller.session()), CloseReason.LOGOUT);
    }

    void forget(Game game, String id) {
        database.change(game, () -> repository.forget(id));
    }

    void forgetLongClosed(Game game) {
        database.change(game, () -> repository.forgetClosed(clock.instant().minus(LiveSessions.CLOSED_MEMORY)));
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
        // After a loss, many are restored while they wait to get here.
        return sync.find(game, id).or(() -> restore(game, id));
    }

    private Optional<LiveSession> restore(Game game, String id) {
        return stored(game, id).map(session -> {
            if (session.active() && session.client() == ClientKind.COMPANION) {
                if (companions.hasExpired(game, id)) {
                    close(game, List.of(id), CloseReason.EXPIRED);
                    return session.closed(CloseReason.EXPIRED.wireName());
                }
                companions.markSeen(game, List.of(id));
            }
            return sync.publish(game, session);
        });
    }

    /** For one that is on the backplane. Its profile's id may be given out again if the database has gone back. */
    void closeUnlessStored(Game game, String id) {
        if (stored(game, id).isEmpty()) {
            sync.closeOrphan(game, id);
        }
    }

    void closeInWrite(Game game, String id, CloseReason reason) {
        repository.close(id, reason.wireName(), clock.instant());
        changes.add(game, id);
    }

    private Optional<LiveSession> stored(Game game, String id) {
        return database.read(game, () -> repository.findById(id)).map(StoredSession::live);
    }
}
