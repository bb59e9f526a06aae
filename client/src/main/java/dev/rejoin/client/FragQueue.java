package dev.rejoin.client;

import dev.rejoin.wire.heartbeat.HeartbeatPacket;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's frags that Rejoin has not acknowledged. Adding one never waits for the network. */
final class FragQueue {
    /** Hours of a full server's play. Past this, the oldest are given up. */
    private static final int MAX_WAITING = 100_000;

    private static final int PER_REQUEST = 200;
    /** One for all servers, as a session must not use a number twice. A later process starts higher. */
    private static final AtomicLong SEQUENCE = new AtomicLong(Clock.systemUTC().millis());

    private final Deque<HeartbeatPacket.Frag> waiting = new ArrayDeque<>();
    private @Nullable Map<String, ?> unacknowledged;

    static long nextSequence() {
        return SEQUENCE.incrementAndGet();
    }

    synchronized void add(int killer, int victim) {
        if (waiting.size() == MAX_WAITING) {
            waiting.remove();
        }
        waiting.add(new HeartbeatPacket.Frag(killer, victim));
    }

    synchronized List<HeartbeatPacket.Frag> take(int max) {
        List<HeartbeatPacket.Frag> taken = new ArrayList<>();
        while (taken.size() < max && !waiting.isEmpty()) {
            taken.add(waiting.remove());
        }
        return taken;
    }

    /** For one thread at a time. A request that fails is the next one again, unchanged, so that it counts once. */
    void flush(Consumer<Map<String, ?>> patch) {
        while (true) {
            Map<String, ?> request = unacknowledged;
            if (request == null) {
                List<HeartbeatPacket.Frag> frags = take(PER_REQUEST);
                if (frags.isEmpty()) {
                    return;
                }
                request = Map.of("sequence", nextSequence(), "frags", frags);
                unacknowledged = request;
            }
            try {
                patch.accept(request);
            } catch (RejoinException e) {
                if (!e.is("invalid")) {
                    throw e;
                }
                ClientThreads.LOG.log(Level.WARNING, "Frags were refused: " + e.detail());
            }
            unacknowledged = null;
        }
    }
}
