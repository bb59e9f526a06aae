package dev.rejoin.cli.browse;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.UnsupportedAddressTypeException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/**
 * Pings many servers at once from one thread.
 *
 * <p>Pings leave at an even pace and replies are read in between, so that neither waits in a queue of our making. Each
 * try has a socket of its own: QuakeWorld's reply names no request, and a slow answer to the first try would otherwise
 * pass for a quick answer to the second.
 */
final class Pinger {
    /** @param rate pings per second, retries included */
    record Pace(int rate, Duration retryAfter, Duration lastWait) {
        static Pace of(int rate) {
            return new Pace(rate, Duration.ofMillis(300), Duration.ofMillis(500));
        }
    }

    /** After a stall, no more than this much of the schedule is made up for at once. */
    private static final long CATCH_UP_NANOS = 2_000_000;
    /** So that a flood of datagrams cannot keep the loop from ending. */
    private static final int READS_PER_TURN = 256;

    private final Pace pace;
    private final long token = ThreadLocalRandom.current().nextLong();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(64);
    private final Map<PingTarget, Duration> answers = new HashMap<>();
    private final Deque<PingTarget> unsent;
    private final Deque<Sent> awaitingRetry = new ArrayDeque<>();
    private final int total;

    private record Sent(PingTarget target, long at) {}

    private record Try(DatagramChannel socket, Map<InetSocketAddress, List<Sent>> sent) {}

    private Pinger(Set<PingTarget> targets, Pace pace) {
        this.pace = pace;
        this.unsent = new ArrayDeque<>(targets);
        this.total = targets.size();
    }

    /**
     * Gives the round trips of those that answered.
     *
     * @param progress is told the number of answers, often, and must be quick
     */
    static Map<PingTarget, Duration> ping(Set<PingTarget> targets, Pace pace, IntConsumer progress) throws IOException {
        try (Selector selector = Selector.open();
                DatagramChannel first = DatagramChannel.open();
                DatagramChannel second = DatagramChannel.open()) {
            return new Pinger(targets, pace)
                    .run(selector, prepare(first, selector), prepare(second, selector), progress);
        }
    }

    private static Try prepare(DatagramChannel socket, Selector selector) throws IOException {
        socket.setOption(StandardSocketOptions.SO_RCVBUF, 1 << 20)
                .bind(null)
                .configureBlocking(false)
                .register(selector, SelectionKey.OP_READ);
        return new Try(socket, new HashMap<>());
    }

    private Map<PingTarget, Duration> run(Selector selector, Try first, Try second, IntConsumer progress)
            throws IOException {
        long gap = TimeUnit.SECONDS.toNanos(1) / pace.rate();
        long due = System.nanoTime();
        long lastSend = due;
        while (true) {
            long now = System.nanoTime();
            read(first);
            read(second);
            if (answers.size() == total
                    || (unsent.isEmpty()
                            && awaitingRetry.isEmpty()
                            && now - lastSend > pace.lastWait().toNanos())) {
                return answers;
            }
            if (now - due >= 0 && sendNext(first, second, now)) {
                due += gap + Math.max(0, now - due - CATCH_UP_NANOS);
                lastSend = System.nanoTime();
            } else {
                progress.accept(answers.size());
                selector.select(1);
                selector.selectedKeys().clear();
            }
        }
    }

    private boolean sendNext(Try first, Try second, long now) {
        if (!unsent.isEmpty()) {
            awaitingRetry.add(send(first, unsent.remove()));
            return true;
        }
        while (!awaitingRetry.isEmpty()
                && now - awaitingRetry.element().at() >= pace.retryAfter().toNanos()) {
            PingTarget target = awaitingRetry.remove().target();
            if (!answers.containsKey(target)) {
                send(second, target);
                return true;
            }
        }
        return false;
    }

    private Sent send(Try attempt, PingTarget target) {
        ByteBuffer request = ByteBuffer.wrap(target.request(token));
        List<Sent> sameAddress = attempt.sent().computeIfAbsent(target.address(), address -> new ArrayList<>(1));
        Sent sent = new Sent(target, System.nanoTime());
        try {
            attempt.socket().send(request, target.address());
            sameAddress.add(sent);
        } catch (IOException | UnsupportedAddressTypeException noRoute) {
            // To the player, a server that cannot be reached is one that does not answer.
        }
        return sent;
    }

    private void read(Try attempt) throws IOException {
        for (int reads = 0; reads < READS_PER_TURN; reads++) {
            SocketAddress source = attempt.socket().receive(buffer.clear());
            long now = System.nanoTime();
            if (!(source instanceof InetSocketAddress address)) {
                return;
            }
            byte[] reply = new byte[buffer.flip().remaining()];
            buffer.get(reply);
            for (Sent sent : attempt.sent().getOrDefault(address, List.of())) {
                if (sent.target().isAnsweredBy(reply, token)) {
                    answers.putIfAbsent(sent.target(), Duration.ofNanos(now - sent.at()));
                }
            }
        }
    }
}
