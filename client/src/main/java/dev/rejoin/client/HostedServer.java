package dev.rejoin.client;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A server that this client keeps listed, until it is closed or its session ends. The client sends its heartbeats, and
 * registers it again, with its latest settings, if Rejoin has lost it.
 */
public final class HostedServer implements AutoCloseable {

    private static final Duration HEARTBEAT = Duration.ofMinutes(1);
    private static final String PATH = "/v1/servers/{}";

    private final ActiveSession session;
    private final Object lock = new Object();
    private final RequestBody settings = new RequestBody();
    private final FragQueue frags = new FragQueue();
    private final UdpHeartbeats packets;
    private final Subscription heartbeats;
    private volatile Server server;
    private volatile boolean lost;
    private volatile boolean closed;
    private boolean rosterUnsent;

    // Kept until a registration is answered, so that a lost reply does not list the server twice.
    private UUID registrationKey = UUID.randomUUID();

    private record Credentials(@Nullable String heartbeatKey) {}

    HostedServer(ActiveSession session, ServerSettings initial, Supplier<InetSocketAddress> heartbeatAddress) {
        this.session = session;
        packets = new UdpHeartbeats(heartbeatAddress, frags);
        settings.apply(initial.requestBody);
        server = register(session::send);
        heartbeats = session.maintenance().add("keep a server listed", this::keepListed, HEARTBEAT);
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

    /** Notes a kill, by profile ids, for the next heartbeat or update. It does not block. */
    public void frag(int killer, int victim) {
        if (killer < 1 || victim < 1) {
            throw new IllegalArgumentException("Expected profile ids, but got " + killer + " and " + victim);
        }
        frags.add(killer, victim);
    }

    /**
     * Sends changes of the map, the rules and the players, with the waiting frags, as one UDP packet. The next HTTP
     * heartbeat repeats the changes, but the frags are lost if the packet is. Only the first call after a registration
     * blocks, to ask for the port.
     */
    public void updateOverUdp(ServerSettings changes) throws IOException {
        requireOpen();
        packets.send(changes.requestBody);
    }

    /** Changes what {@code changes} sets, at once, and leaves the rest. Then it tries to send the waiting frags. */
    public Server update(ServerSettings changes) {
        synchronized (lock) {
            requireOpen();
            try {
                confirmPackets(session::send);
                patch(changes.requestBody.toMap(), session::send);
            } catch (RejoinException e) {
                if (!e.is("not-found")) {
                    throw e;
                }
                // What was not found may be a room that the change names. Only a bare heartbeat tells.
                sendHeartbeat(session::send);
                patch(changes.requestBody.toMap(), session::send);
            }
            settings.apply(changes.requestBody);
            offerFrags(session::sendOnce);
            return server;
        }
    }

    /** Sends the last frags, and delists the server. If Rejoin cannot be reached, it does so itself when the heartbeats stop. */
    @Override
    public void close() {
        synchronized (lock) {
            boolean listed = isListed();
            closed = true;
            heartbeats.close();
            try {
                if (listed) {
                    offerFrags(session::send);
                    session.send(ApiCall.delete(PATH, id()));
                }
            } catch (RejoinException e) {
                ClientThreads.LOG.log(Level.DEBUG, "Could not delist a server", e);
            }
        }
    }

    @Override
    public String toString() {
        return "HostedServer[" + id() + "]";
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The server is closed");
        }
    }

    private void keepListed() {
        synchronized (lock) {
            sendHeartbeat(session::sendOnce);
            if (!closed) {
                frags.flush(request -> patch(request, session::sendOnce));
            }
        }
    }

    /** A failure is not the caller's: the frags wait for the next heartbeat. */
    private void offerFrags(Function<ApiCall, ApiResponse> send) {
        try {
            frags.flush(request -> patch(request, send));
        } catch (RejoinException e) {
            ClientThreads.LOG.log(Level.DEBUG, "Could not send frags", e);
        }
    }

    /** Only what Rejoin has accepted joins the settings, or one bad packet would spoil every later registration. */
    private void confirmPackets(Function<ApiCall, ApiResponse> send) {
        RequestBody changes = packets.takeUnconfirmed();
        if (changes.toMap().isEmpty()) {
            return;
        }
        try {
            patch(changes.toMap(), send);
            settings.apply(changes);
        } catch (RejoinException e) {
            if (!e.is("invalid")) {
                packets.putBack(changes);
                throw e;
            }
            ClientThreads.LOG.log(Level.WARNING, "The changes of a UDP heartbeat were refused: " + e.detail());
        }
    }

    /** The caller holds the lock. */
    private void sendHeartbeat(Function<ApiCall, ApiResponse> send) {
        if (closed) {
            return;
        }
        if (lost || RejoinException.unlessNotFound(() -> patch(Map.of(), send)).isEmpty()) {
            lost = true;
            server = register(send);
            lost = false;
        }
        confirmPackets(send);
        Object roster = settings.toMap().get(ServerSettings.ROSTER);
        if (rosterUnsent && roster != null) {
            patch(Map.of(ServerSettings.ROSTER, roster), send);
        }
    }

    private Server patch(Map<String, ?> changes, Function<ApiCall, ApiResponse> send) {
        server = send.apply(ApiCall.patch(PATH, id()).body(changes)).as(Server.class);
        if (changes.containsKey(ServerSettings.ROSTER)) {
            rosterUnsent = false;
        }
        return server;
    }

    private Server register(Function<ApiCall, ApiResponse> send) {
        Map<String, ?> registration = settings.toMap();
        // Only a heartbeat takes a roster.
        rosterUnsent = registration.remove(ServerSettings.ROSTER) != null;
        ApiResponse apiResponse =
                send.apply(Servers.REGISTER.key(registrationKey).body(registration));
        Server registered = apiResponse.as(Server.class);
        packets.registered(registered.id(), apiResponse.as(Credentials.class).heartbeatKey());
        registrationKey = UUID.randomUUID();
        return registered;
    }
}
