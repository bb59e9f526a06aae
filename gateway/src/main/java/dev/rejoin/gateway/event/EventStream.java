package dev.rejoin.gateway.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.connection.TimerSlack;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.MonoSink;

/** Server-sent events. Each read waits until the last is on the wire, so a slow reader's events stay in its mailbox. A {@code Flux} would not do that, as Reactor Netty asks it for 128 buffers ahead. */
final class EventStream extends EventSubscriber {
    private static final byte[] KEEP_ALIVE = ":\n\n".getBytes(UTF_8);
    private static final long SHORTEST_REST_MILLIS = 45;
    private static final long LONGEST_REST_MILLIS = 100;
    private static final long REST_MILLIS_PER_EVENT = 15;
    private static final TimerSlack SLACK = new TimerSlack(Duration.ofMillis(5));

    private final MonoSink<Void> sink;
    private volatile boolean owesKeepAlive = true;

    EventStream(ClientConnection connection, MailboxReader reader, EventPatience patience, MonoSink<Void> sink) {
        super(connection, reader, patience);
        this.sink = sink;
    }

    /**
     * A write costs far more than the events in it, so in a busy room several go together, while the first after a
     * silence goes at once. The rest is longest where lines come faster than anyone reads.
     */
    static long restMillisAfter(int events) {
        return Math.min(LONGEST_REST_MILLIS, Math.max(SHORTEST_REST_MILLIS, events * REST_MILLIS_PER_EVENT));
    }

    @Override
    void beat() {
        owesKeepAlive = true;
        super.beat();
    }

    @Override
    void deliver(EventBatch batch, boolean last) {
        if (!batch.events().isEmpty()) {
            int events = batch.events().size();
            connection.sendPart(batch.asServerSentEvents(), last ? this::close : () -> rest(events));
        } else if (last) {
            close();
        } else if (owesKeepAlive) {
            owesKeepAlive = false;
            connection.sendPart(KEEP_ALIVE, this::ready);
        } else {
            ready();
        }
    }

    /** The status is already sent. The client reconnects, and is then told what is wrong. */
    @Override
    void fail(Throwable failure) {
        close();
    }

    private void rest(int events) {
        long nanos = SLACK.atMost(TimeUnit.MILLISECONDS.toNanos(restMillisAfter(events)));
        Object unused = connection.loop().schedule(this::ready, nanos, TimeUnit.NANOSECONDS);
    }

    private void close() {
        finish();
        sink.success();
    }
}
