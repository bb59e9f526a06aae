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
 * way it ends only the old {@link LiveSession}, and listeners never hear of it: an event waits for any login under way,
 * and is then dropped unless its session is still the latest. Waiting, rather than dropping at once, means that a
 * failed login costs the earlier session no events.
 */
final class Sessions {

    private static final Call LOG_OUT = Call.delete("/v1/sessions/current");

    private final Transport transport;
    private final Listeners listeners;
    private final Clock clock;
    private final Object loginLock = new Object();
    private volatile @Nullable LiveSession latest;
    private volatile @Nullable LiveSession beingReplaced;
    private boolean latestIsGame;

    Sessions(Transport transport, Listeners listeners, Clock clock) {
        this.transport = transport;
        this.listeners = listeners;
        this.clock = clock;
    }

    Session logIn(Login login) {
        Call call = Call.of("POST", "/v1/sessions").body(login.fields.toMap());
        synchronized (loginLock) {
            LiveSession earlier = visible().orElse(null);
            beingReplaced = earlier;
            try {
                // A try that timed out may still be running, and would then displace the session of the next.
                Reply reply = transport.send(call, null, e -> e.isTransient() && !e.isTimeout());
                Session session = reply.as(Session.class);
                boolean displaces = earlier != null
                        && latestIsGame
                        && login.isGame()
                        && earlier.session().profile().id() == session.profile().id();
                start(session, reply.as(Start.class).cursor());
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
            Profile profile = transport
                    .send(Call.get("/v1/profiles/me"), token, RejoinException::isTransient)
                    .as(Profile.class);
            Position position = transport
                    .send(Call.get("/v1/events").query("wait", 0), token, RejoinException::isTransient)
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
            visible().ifPresent(LiveSession::stop);
            latest = null;
        }
    }

    private void start(Session session, String cursor) {
        LiveSession live = new LiveSession(
                session, cursor, transport, clock, event -> listeners.post(event, () -> isLatest(session)));
        latest = live;
        beingReplaced = null;
        live.start();
    }

    private boolean isLatest(Session session) {
        synchronized (loginLock) {
            LiveSession live = latest;
            return live != null && live.session().id().equals(session.id());
        }
    }

    void logOut() {
        LiveSession live;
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
    Optional<LiveSession> visible() {
        return Optional.ofNullable(beingReplaced)
                .or(() -> Optional.ofNullable(latest).filter(LiveSession::isOpen));
    }

    /** The session that is to make the call. */
    LiveSession require(Call call) {
        transport.requireOpen();
        return visible().orElseThrow(() -> RejoinException.notLoggedIn(call));
    }

    Reply send(Call call) {
        return require(call).send(call);
    }

    void close() {
        LiveSession live = latest;
        if (live != null && live.stop()) {
            abandon(live);
        }
    }

    private void abandon(LiveSession live) {
        try {
            transport.sendOnce(LOG_OUT, live.session().token(), Duration.ZERO);
        } catch (RejoinException e) {
            Background.LOG.log(Level.DEBUG, "Could not log out, so the session is left to expire", e);
        }
    }

    private record Start(String cursor) {}

    private record Position(String session, String cursor) {}
}
