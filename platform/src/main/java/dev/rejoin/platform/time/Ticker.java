package dev.rejoin.platform.time;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs a job again and again. */
public interface Ticker {
    /** The first run comes one period from now. Runs of one job never overlap. */
    Running every(String name, Duration period, Runnable job);

    /** Gives each job a thread, so that one stalled on the database delays no other. */
    static Ticker system() {
        return (name, period, job) -> {
            ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(Threads.named(name));
            Future<?> schedule =
                    thread.scheduleWithFixedDelay(job, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
            return () -> {
                schedule.cancel(false);
                thread.shutdown();
            };
        };
    }
}
