package dev.rejoin.gateway.event;

import dev.rejoin.gateway.connection.ClientConnection;
import dev.rejoin.gateway.connection.TimerSlack;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.MonoSink;

/** Answers with the first events that there are, or with none when its time is up. */
final class LongPoll extends EventSubscriber {
    private final Duration wait;
    private final MonoSink<EventBatch> sink;
    private @Nullable Future<?> timer;

    LongPoll(
            ClientConnection connection,
            MailboxReader reader,
            EventPatience patience,
            Duration wait,
            MonoSink<EventBatch> sink) {
        super(connection, reader, patience);
        this.wait = wait;
        this.sink = sink;
    }

    @Override
    boolean mayWait() {
        return !wait.isZero();
    }

    @Override
    void deliver(EventBatch batch, boolean last) {
        if (last || wait.isZero() || !batch.events().isEmpty()) {
            finish();
            sink.success(batch);
            return;
        }
        if (timer == null) {
            timer = connection
                    .loop()
                    .schedule(this::end, TimerSlack.COARSE.atLeast(wait.toNanos()), TimeUnit.NANOSECONDS);
        }
        ready();
    }

    @Override
    void fail(Throwable failure) {
        sink.error(failure);
    }

    @Override
    void finish() {
        super.finish();
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
