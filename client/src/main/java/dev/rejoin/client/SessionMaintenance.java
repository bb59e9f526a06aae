package dev.rejoin.client;

import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The tasks that keep a session's live state in place: heartbeats, and whatever a resync left to restore. */
final class SessionMaintenance {

    private static final Duration RETRY = Duration.ofSeconds(5);

    // Looking at the clock often, rather than sleeping until a task is due, also copes with a suspended machine.
    private static final long TICK_MILLIS = 250;

    private final Clock clock;
    private final List<Task> tasks = new CopyOnWriteArrayList<>();
    private final AtomicBoolean tickPending = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, ClientThreads.daemons("upkeep"), new ThreadPoolExecutor.DiscardPolicy());

    SessionMaintenance(Clock clock) {
        this.clock = clock;
    }

    /** Adds a task that runs on each resync, and besides once per period if it has one. */
    Subscription add(String purpose, Runnable action, @Nullable Duration period) {
        Task task = new Task(purpose, action, period);
        tasks.add(task);
        task.waitFrom(now(), period);
        return () -> tasks.remove(task);
    }

    /** Tries every task once on the calling thread. Those that fail are tried again in the background. */
    void resync() {
        tasks.forEach(Task::run);
    }

    Instant now() {
        return clock.instant();
    }

    void stop() {
        tasks.clear();
        timer.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Tasks catch their own failures.
    private void tickSoon() {
        if (tickPending.compareAndSet(false, true)) {
            timer.schedule(this::tick, TICK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void tick() {
        tickPending.set(false);
        for (Task task : tasks) {
            Wait wait = task.wait;
            if (wait != null && wait.isOver(now())) {
                task.run();
            } else if (wait != null) {
                tickSoon();
            }
        }
    }

    private record Wait(Instant from, Duration length) {

        /** A clock that was set back ends the wait too, or a server would go unlisted until it caught up. */
        boolean isOver(Instant now) {
            return now.isBefore(from) || !now.isBefore(from.plus(length));
        }
    }

    private final class Task {

        private final String purpose;
        private final Runnable action;
        private final @Nullable Duration period;
        private volatile @Nullable Wait wait;

        Task(String purpose, Runnable action, @Nullable Duration period) {
            this.purpose = purpose;
            this.action = action;
            this.period = period;
        }

        synchronized void run() {
            Instant started = now();
            Duration next = period;
            try {
                action.run();
            } catch (RuntimeException e) {
                Level level = Level.WARNING;
                if (e instanceof RejoinException failure && !failure.isRefusal()) {
                    next = RETRY.plus(failure.retryAfter().orElse(Duration.ZERO));
                    level = Level.DEBUG;
                }
                if (!timer.isShutdown()) {
                    ClientThreads.LOG.log(level, "Could not " + purpose + ": " + e);
                }
            }
            waitFrom(started, next);
        }

        void waitFrom(Instant from, @Nullable Duration length) {
            wait = length == null ? null : new Wait(from, length);
            if (length != null) {
                tickSoon();
            }
        }
    }
}
