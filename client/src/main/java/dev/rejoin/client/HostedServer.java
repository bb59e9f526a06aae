package dev.rejoin.client;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * A server that this client keeps listed, until it is closed or its session ends. The client sends its heartbeats, and
 * registers it again, with its latest settings, if Rejoin has lost it.
 */
public final class HostedServer implements AutoCloseable {

    private static final Duration HEARTBEAT = Duration.ofMinutes(1);
    private static final String PATH = "/v1/servers/{}";

    private final LiveSession session;
    private final Object lock = new Object();
    private final Fields settings = new Fields();
    private final Subscription heartbeats;
    private volatile Server server;
    private volatile boolean lost;
    private volatile boolean closed;
    private boolean rosterUnsent;

    // Kept until a registration is answered, so that a lost reply does not list the server twice.
    private UUID registrationKey = UUID.randomUUID();

    HostedServer(LiveSession session, ServerSettings initial) {
        this.session = session;
        settings.apply(initial.fields);
        server = register(session::send);
        heartbeats = session.upkeep().add("keep a server listed", () -> beat(session::sendOnce), HEARTBEAT);
    }

    /** The current id. It changes when the server is registered again, so do not keep it. */
    public String id() {
        return server.id();
    }

    /** The server as Rejoin last described it. */
    public Server server() {
        return server;
    }

    /** False once closed or the session has ended, and while the server is known to be lost. */
    public boolean isListed() {
        return !closed && !lost && session.isOpen();
    }

    /** Changes what {@code changes} sets, at once, and leaves the rest. */
    public Server update(ServerSettings changes) {
        synchronized (lock) {
            if (closed) {
                throw new IllegalStateException("The server is closed");
            }
            try {
                patch(changes.fields.toMap(), session::send);
            } catch (RejoinException e) {
                if (!e.is("not-found")) {
                    throw e;
                }
                // What was not found may be a room that the change names. Only a bare heartbeat tells.
                beat(session::send);
                patch(changes.fields.toMap(), session::send);
            }
            settings.apply(changes.fields);
            return server;
        }
    }

    /** Delists the server. If Rejoin cannot be reached, it does so itself when the heartbeats stop. */
    @Override
    public void close() {
        synchronized (lock) {
            boolean listed = isListed();
            closed = true;
            heartbeats.close();
            try {
                if (listed) {
                    session.send(Call.delete(PATH, id()));
                }
            } catch (RejoinException e) {
                Background.LOG.log(Level.DEBUG, "Could not delist a server", e);
            }
        }
    }

    @Override
    public String toString() {
        return "HostedServer[" + id() + "]";
    }

    private void beat(Function<Call, Reply> send) {
        synchronized (lock) {
            if (closed) {
                return;
            }
            if (lost || !stillListed(send)) {
                lost = true;
                server = register(send);
                lost = false;
            }
            Object roster = settings.toMap().get(ServerSettings.ROSTER);
            if (rosterUnsent && roster != null) {
                patch(Map.of(ServerSettings.ROSTER, roster), send);
            }
        }
    }

    private boolean stillListed(Function<Call, Reply> send) {
        try {
            patch(Map.of(), send);
            return true;
        } catch (RejoinException e) {
            if (e.is("not-found")) {
                return false;
            }
            throw e;
        }
    }

    private void patch(Map<String, ?> changes, Function<Call, Reply> send) {
        server = send.apply(Call.patch(PATH, id()).body(changes)).as(Server.class);
        if (changes.containsKey(ServerSettings.ROSTER)) {
            rosterUnsent = false;
        }
    }

    private Server register(Function<Call, Reply> send) {
        Map<String, ?> registration = settings.toMap();
        // Only a heartbeat takes a roster.
        rosterUnsent = registration.remove(ServerSettings.ROSTER) != null;
        Server registered = send.apply(Servers.REGISTER.key(registrationKey).body(registration))
                .as(Server.class);
        registrationKey = UUID.randomUUID();
        return registered;
    }
}
