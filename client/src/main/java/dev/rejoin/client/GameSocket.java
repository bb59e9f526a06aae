package dev.rejoin.client;

import static java.util.Objects.requireNonNullElse;

import java.net.DatagramSocket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A UDP socket that connects players whatever their NAT: over their LAN if they share one, else directly, else through
 * the relay. One socket serves any number of peers, and drops what comes from anyone else. Safe to share between threads.
 */
public final class GameSocket implements AutoCloseable {
    /** Twice the time that a host has to answer, after which Rejoin refuses for it. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(30);

    private static final int RECENT_EVENTS = 256;

    private final Nat nat;
    private final Joins joins;
    private final Supplier<Game> game;
    private final SocketReader reader;
    private final Subscription subscription;
    /** Never shut down: its threads end when idle, and a peer's end is still to be reported after closing. */
    private final Executor workers = Executors.newCachedThreadPool(ClientThreads.daemons("nat"));
    /** An event may come before the reply that tells us its join. */
    private final Deque<Event> recent = new ArrayDeque<>();

    private boolean closed;

    /** A datagram from a peer. */
    public static final class Packet {
        private final Peer from;
        private final byte[] data;

        Packet(Peer from, byte[] data) {
            this.from = from;
            this.data = data;
        }

        public Peer from() {
            return from;
        }

        /** The array is yours to keep. */
        public byte[] data() {
            return data;
        }
    }

    GameSocket(DatagramSocket socket, Nat nat, Joins joins, Supplier<Game> game, EventDispatcher eventDispatcher) {
        this.nat = nat;
        this.joins = joins;
        this.game = game;
        this.reader = new SocketReader(socket);
        this.subscription = eventDispatcher.addInternal(this::note);
        reader.start();
    }

    /** The local port, to list your server with. */
    public int port() {
        return reader.localAddress().getPort();
    }

    /**
     * Asks to join a server, and finds a path to its host. The request's port is this socket's unless it names another.
     *
     * @return fails with a {@link RejoinException}: the API's, {@code refused} with the host's reason as its detail, or {@code no-path}
     */
    public CompletableFuture<Peer> join(JoinRequest request) {
        JoinRequest withPort = request.withDefaultPort(port());
        return inBackground(result -> {
            Game description = game.get();
            Event.JoinAnswered answer = awaitAnswer(joins.request(withPort).id());
            if (!answer.accepted() || answer.key() == null || answer.address() == null) {
                throw RejoinException.notJoined(
                        answer.join(), "refused", requireNonNullElse(answer.reason(), "The host gave no reason"));
            }
            PendingConnection connection =
                    new PendingConnection(answer.join(), description, nat, reader, workers, result);
            start(connection, new JoinerLink(answer.key(), answer.address(), connection));
        });
    }

    /**
     * Accepts a request to join your server, and finds a path to the player. It returns at once, so a listener may call it.
     *
     * @return fails with a {@link RejoinException}: the API's, or {@code no-path}
     */
    public CompletableFuture<Peer> accept(Event.JoinRequested request) {
        return inBackground(result -> {
            Game description = game.get();
            joins.accept(request.join());
            PendingConnection connection =
                    new PendingConnection(request.join(), description, nat, reader, workers, result);
            start(connection, new HostLink(request.key(), request.address(), connection));
        });
    }

    /** The next datagram from any peer. Empty if none comes in time, or if the socket is closed. */
    public Optional<Packet> receive(Duration timeout) throws InterruptedException {
        return reader.receive(timeout);
    }

    /** Closes every peer, and the socket. */
    @Override
    public synchronized void close() {
        closed = true;
        subscription.close();
        reader.close();
        notifyAll();
    }

    private synchronized CompletableFuture<Peer> inBackground(Consumer<CompletableFuture<Peer>> work) {
        if (closed) {
            throw new IllegalStateException("The socket is closed");
        }
        CompletableFuture<Peer> result = new CompletableFuture<>();
        workers.execute(() -> {
            try {
                work.accept(result);
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    private synchronized void start(PendingConnection connection, PeerLink link) {
        reader.add(connection, link);
        for (Event event : recent) {
            if (event instanceof Event.NatCandidates offer && offer.join().equals(connection.join())) {
                reader.addCandidates(offer.join(), offer.candidates());
            }
        }
    }

    private synchronized void note(Event event) {
        if (event instanceof Event.NatCandidates offer) {
            reader.addCandidates(offer.join(), offer.candidates());
        } else if (!(event instanceof Event.JoinAnswered)) {
            return;
        }
        if (recent.size() == RECENT_EVENTS) {
            recent.remove();
        }
        recent.add(event);
        notifyAll();
    }

    private synchronized Event.JoinAnswered awaitAnswer(String join) {
        long deadline = System.nanoTime() + ANSWER_TIMEOUT.toNanos();
        try {
            for (long left = ANSWER_TIMEOUT.toNanos(); left > 0 && !closed; left = deadline - System.nanoTime()) {
                for (Event event : recent) {
                    if (event instanceof Event.JoinAnswered answer
                            && answer.join().equals(join)) {
                        return answer;
                    }
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw RejoinException.notJoined(
                join, "no-path", closed ? "The socket was closed" : "The host's answer never arrived");
    }
}
