package dev.rejoin.gateway.event;

import dev.rejoin.gateway.http.Exchange;
import dev.rejoin.gateway.http.Reply;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers with the first events that there are, or with none when its time is up. */
final class LongPoll extends Follower {
    private final Duration wait;
    private final Consumer<Throwable> refuse;
    private @Nullable Future<?> timer;

    LongPoll(Exchange exchange, MailboxReader reader, Duration wait, Consumer<Throwable> refuse) {
        super(exchange, reader);
        this.wait = wait;
        this.refuse = refuse;
    }

    @Override
    boolean mayWait() {
        return !wait.isZero();
    }

    @Override
    void deliver(Delivery delivery, boolean last) {
        if (last || wait.isZero() || !delivery.events().isEmpty()) {
            finish();
            exchange.send(Reply.of(200)
                    .with(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                    .withBody(HttpHeaderValues.APPLICATION_JSON, delivery.asBatch()));
            return;
        }
        if (timer == null) {
            timer = exchange.loop().schedule(this::end, wait.toNanos(), TimeUnit.NANOSECONDS);
        }
        ready();
    }

    @Override
    void fail(Throwable failure) {
        finish();
        refuse.accept(failure);
    }

    @Override
    void finish() {
        super.finish();
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
