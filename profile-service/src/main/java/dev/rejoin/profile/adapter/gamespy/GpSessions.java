package dev.rejoin.profile.adapter.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.LocalGameSpyLogins;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.profile.session.SessionService;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** This replica's logged-in connections. Each keeps its session active, and ends with it. */
@Component
class GpSessions {
    private static final Logger log = LoggerFactory.getLogger(GpSessions.class);
    /** Old clients say nothing while they idle. A dead one is found out by the keepalives that it does not acknowledge. */
    private static final Duration SILENCE_TIMEOUT = Duration.ofDays(30);

    private final LiveSessions live;
    private final LocalGameSpyLogins held;
    private final SessionService sessions;
    private final GpMailboxReader mailbox;
    private final GameCatalogue catalogue;
    private final Set<GpSession> all = ConcurrentHashMap.newKeySet();

    GpSessions(
            LiveSessions live,
            LocalGameSpyLogins held,
            SessionService sessions,
            GpMailboxReader mailbox,
            GameCatalogue catalogue) {
        this.live = live;
        this.held = held;
        this.sessions = sessions;
        this.mailbox = mailbox;
        this.catalogue = catalogue;
    }

    @Scheduled(initialDelay = 30, fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void keepAlive() {
        all.forEach(this::keepAlive);
    }

    GpSession open(GpConnection connection, Caller caller, BackslashPairs login) {
        BuddyList buddies = new BuddyList(
                message -> connection.send(message.pairs()),
                login.integer("sdkrevision").orElse(0),
                caller.game().gamespy().profiles().maxBuddies());
        // A gamename is kept for the whole login, so only a known one is.
        String gamename = login.get("gamename")
                .filter(name -> caller.game().gamespy().title(name).isPresent())
                .orElse(null);
        GpSession session = new GpSession(connection, caller, gamename, buddies, catalogue);
        session.productId = login.integer("productid").orElse(0);
        connection.tcp().closeIfSilentFor(SILENCE_TIMEOUT);
        mailbox.watch(session);
        all.add(session);
        return session;
    }

    /** Lets the stats server check the player's answers against this password. */
    void holdPassword(GpSession session, String password) {
        session.password = password;
        session.heldLogin = held.hold(session.caller(), password);
    }

    /** If this fails, the session expires by itself. */
    void close(GpSession session) {
        all.remove(session);
        session.mailboxWatch.stop();
        try {
            session.heldLogin.stop();
        } finally {
            sessions.logOut(session.caller());
        }
    }

    /** Whether the session is active. If not, the connection is told why and closed. */
    boolean checkActive(GpSession session) {
        Caller caller = session.caller();
        String reason = catalogue
                .byId(caller.game().id())
                .flatMap(game -> Await.result(live.touch(game, caller.session()))
                        .or(() -> sessions.resume(game, caller.session())))
                .map(found -> requireNonNullElse(found.closedFor(), ""))
                .orElse("expired");
        if (!reason.isEmpty()) {
            session.end(reason);
        }
        return reason.isEmpty();
    }

    /** The session is touched from here, so that busy threads cannot let it expire. */
    private void keepAlive(GpSession session) {
        Caller caller = session.caller();
        Object unused = live.touch(caller.game(), caller.session());
        session.connection.tcp().later(() -> {
            session.connection.send(BackslashPairs.of("ka", ""));
            mailbox.catchUp(session);
            try {
                checkActive(session);
            } catch (Refusal outage) {
                log.debug("A GameSpy session is looked at later: {}", outage.detail());
            }
        });
    }
}
