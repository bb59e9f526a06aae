package dev.rejoin.gateway.event;

import dev.rejoin.contracts.api.Subscription;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

/**
 * Times the polls and streams that hold back events which can wait. The more there are, the longer each waits, so a
 * small community gets such events at once, and a crowd gets many in one answer.
 */
@Component
class EventPatience {
    private static final long MILLIS_PER_WAITER = 5;
    private static final long LONGEST_MILLIS = 5000;

    private final AtomicInteger waiters = new AtomicInteger();

    /** Stop it exactly once, also after it has run out. */
    Subscription begin(EventLoop loop, Runnable runOut) {
        long millis = Math.min(waiters.incrementAndGet() * MILLIS_PER_WAITER, LONGEST_MILLIS);
        Future<?> timer = loop.schedule(runOut, millis, TimeUnit.MILLISECONDS);
        return () -> {
            timer.cancel(false);
            waiters.decrementAndGet();
        };
    }
}
