package dev.rejoin.testkit;

import dev.rejoin.platform.time.Running;
import dev.rejoin.platform.time.Ticker;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A clock that moves only when told to, and the jobs that go by it. */
public final class ManualTime extends Clock implements Ticker {
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2026-12-01T20:00:00Z");

    private static final class Job {
        private final Duration period;
        private final Runnable work;
        private Instant due;

        Job(Duration period, Runnable work, Instant due) {
            this.period = period;
            this.work = work;
            this.due = due;
        }
    }

    /** Lets time pass, running each job on this thread whenever it is due. */
    public synchronized void advance(Duration duration) {
        Instant end = now.plus(duration);
        while (true) {
            Job next = jobs.stream()
                    .filter(job -> !job.due.isAfter(end))
                    .min(Comparator.comparing(job -> job.due))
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
    public Running every(String name, Duration period, Runnable work) {
        Job job = new Job(period, work, now.plus(period));
        jobs.add(job);
        return () -> jobs.remove(job);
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
