package dev.rejoin.client;

import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides which session is the client's, through logins that overlap an earlier one.
 *
 * <p>A second login closes the first session, and news of that can arrive before the login's reply or after it. Either
 * way it ends only the old {@link ActiveSession}, and listeners never hear of it: an event waits for any login under way,
 * and is then dropped unless its session is still the latest. Waiting, rather than dropping at once, means that a
 * failed login costs the earlier session no events.
 */
final class SessionManager {

    private static final ApiCall LOG_OUT = ApiCall.delete("/v1/sessions/current");

    private final RetryingTransport transport;
    private final EventDispatcher eventDispatcher;
    private final Clock clock;
    private final Object loginLock = new Object();
    private volatile @Nullable ActiveSession latest;
    private volatile @Nullable ActiveSession beingReplaced;
    private boolean latestIsGame;

    SessionManager(RetryingTransport transport, EventDispatcher eventDispatcher, Clock clock) {
        this.transport = transport;
        this.eventDispatcher = eventDispatcher;
        this.clock = clock;
    }

    Session logIn(Login login) {
        ApiCall call = ApiCall.of("POST", "/v1/sessions").body(login.requestBody.toMap());
        synchronized (loginLock) {
            ActiveSession earlier = visible().orElse(null);
            beingReplaced = earlier;
            try {
                // A try that timed out may still be running, and would then displace the session of the next.
                ApiResponse apiResponse = transport.send(call, null, e -> e.isTransient() && !e.isTimeout());
                Session session = apiResponse.as(Session.class);
                boolean displaces = earlier != null
                        && latestIsGame
                        && login.isGame()
                        && earlier.session().profile().id() == session.profile().id();
                start(session, apiResponse.as(Start.class).cursor());
                latestIsGame = login.isGame();
                if (earlier != null && earlier.stop() && !displaces) {
                    abandon(earlier);
                }
                if (transport.isClosed()) {
                    // The client was closed meanwhile, perhaps too early to see this session.
                    close();
                }
                transport.requireOpen();
                return session;
            } finally {
                beingReplaced = null;
            }
        }
    }

    Session resume(String token) {
        synchronized (loginLock) {
            if (visible().isPresent()) {
                throw new IllegalStateException("The client has a session already");
            }
            Profile profile =
                    transport.send(ApiCall.get("/v1/profiles/me"), token).as(Profile.class);
            Position position = transport
                    .send(ApiCall.get("/v1/events").query("wait", 0), token)
                    .as(Position.class);
            Session session = new Session(position.session(), token, profile);
            start(session, position.cursor());
            latestIsGame = false;
            if (transport.isClosed()) {
                detach();
            }
            transport.requireOpen();
            return session;
        }
    }

    void detach() {
        synchronized (loginLock) {
            visible().ifPresent(ActiveSession::stop);
            latest = null;
        }
    }

    private void start(Session session, String cursor) {
        ActiveSession live = new ActiveSession(
                session, cursor, transport, clock, event -> eventDispatcher.post(event, () -> isLatest(session)));
        latest = live;
        beingReplaced = null;
        live.start();
    }

    private boolean isLatest(Session session) {
        synchronized (loginLock) {
            ActiveSession live = latest;
            return live != null && live.session().id().equals(session.id());
        }
    }

    void logOut() {
        ActiveSession live;
        synchronized (loginLock) {
            live = visible().orElse(null);
        }
        if (live == null) {
            return;
        }
        try {
            live.send(LOG_OUT);
        } catch (RejoinException e) {
            // An earlier try may have closed the session. In any case it is closed, as was wanted.
            if (!e.is("no-session")) {
                throw e;
            }
        } finally {
            live.end(Event.SessionClosed.Reason.LOGOUT);
        }
    }

    /** The session to show the caller: one that a login of ours is replacing counts until that login is over. */
    Optional<ActiveSession> visible() {
        return Optional.ofNullable(beingReplaced)
                .or(() -> Optional.ofNullable(latest).filter(ActiveSession::isOpen));
    }

    /** The session that is to make the call. */
    ActiveSession require(ApiCall call) {
        transport.requireOpen();
        return visible().orElseThrow(() -> RejoinException.notLoggedIn(call));
    }

    ApiResponse send(ApiCall call) {
        return require(call).send(call);
    }

    void close() {
        ActiveSession live = latest;
        if (live != null && live.stop()) {
            abandon(live);
        }
    }

    private void abandon(ActiveSession live) {
        try {
            transport.sendOnce(LOG_OUT, live.session().token(), Duration.ZERO);
        } catch (RejoinException e) {
            ClientThreads.LOG.log(Level.DEBUG, "Could not log out, so the session is left to expire", e);
        }
    }

    private record Start(String cursor) {}

    private record Position(String session, String cursor) {}
}
