package dev.rejoin.testkit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.support.TaskUtils;

/** A clock that moves only when told to, and the scheduled tasks that go by it. */
public final class ManualTime extends Clock implements TaskScheduler {
    private final List<Timer> timers = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2026-12-01T20:00:00Z");

    private final class Timer extends CompletableFuture<Void> implements ScheduledFuture<Void> {
        private final Duration period;
        private final Runnable work;
        private Instant due;

        Timer(Duration period, Runnable work, Instant due) {
            this.period = period;
            this.work = work;
            this.due = due;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(Duration.between(now, due));
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(getDelay(TimeUnit.MILLISECONDS), other.getDelay(TimeUnit.MILLISECONDS));
        }
    }

    /** Lets time pass, running each task on this thread whenever it is due. */
    public synchronized void advance(Duration duration) {
        Instant end = now.plus(duration);
        while (true) {
            timers.removeIf(Timer::isCancelled);
            Timer next = timers.stream()
                    .filter(timer -> !timer.due.isAfter(end))
                    .min(Comparator.comparing(timer -> timer.due))
                    .orElse(null);
            if (next == null) {
                break;
            }
            now = next.due.isAfter(now) ? next.due : now;
            next.due = now.plus(next.period);
            next.work.run();
        }
        now = end;
    }

    public void advanceSeconds(int seconds) {
        advance(Duration.ofSeconds(seconds));
    }

    /** Lets time pass with nothing running, which Rejoin sees as its own downtime. */
    public synchronized void skip(Duration duration) {
        now = now.plus(duration);
    }

    @Override
    public Clock getClock() {
        return this;
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant start, Duration delay) {
        Timer timer = new Timer(delay, TaskUtils.decorateTaskWithErrorHandler(task, failure -> {}, true), start);
        timers.add(timer);
        return timer;
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return scheduleWithFixedDelay(task, now, delay);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Trigger trigger) {
        throw new UnsupportedOperationException("Rejoin schedules with a fixed delay");
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Instant start) {
        throw new UnsupportedOperationException("Rejoin schedules with a fixed delay");
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant start, Duration period) {
        throw new UnsupportedOperationException("Rejoin schedules with a fixed delay");
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        throw new UnsupportedOperationException("Rejoin schedules with a fixed delay");
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
