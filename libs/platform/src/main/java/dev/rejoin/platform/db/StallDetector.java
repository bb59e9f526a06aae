package dev.rejoin.platform.db;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Tells a server that has stalled from one that is busy. When a call takes long, it asks on a connection of its own.
 * If that gets no answer either, the calls under way are ended, and new ones are refused until the server answers.
 */
final class StallDetector {
    private static final Duration SUSPECT_AFTER = Duration.ofSeconds(1);

    private final BooleanSupplier isSilent;
    private final Clock clock;
    private final Set<Wait> waits = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean checking = new AtomicBoolean();
    private volatile boolean stalled;
    private volatile boolean answered;

    /** A thread that depends on the server until it closes this. */
    final class Wait implements AutoCloseable {
        private final Instant since = clock.instant();
        private final Runnable abort;

        private Wait(Runnable abort) {
            this.abort = abort;
        }

        @Override
        public void close() {
            waits.remove(this);
        }
    }

    StallDetector(BooleanSupplier isSilent, Clock clock) {
        this.isSilent = isSilent;
        this.clock = clock;
    }

    static SQLException refusal() {
        return new SQLTransientConnectionException("PostgreSQL does not answer", "08001");
    }

    void requireAnswering() throws SQLException {
        if (stalled) {
            throw refusal();
        }
    }

    Wait begin(Runnable abort) {
        Wait wait = new Wait(abort);
        waits.add(wait);
        return wait;
    }

    int waiting() {
        return waits.size();
    }

    /** A call has ended well, so a slow probe means only that the machine is busy. */
    void noteAnswer() {
        answered = true;
    }

    /** Sends nothing while all is well, and may take seconds otherwise. */
    void check() {
        Instant cutoff = clock.instant().minus(SUSPECT_AFTER);
        boolean due = stalled || waits.stream().anyMatch(wait -> !wait.since.isAfter(cutoff));
        if (due && checking.compareAndSet(false, true)) {
            try {
                answered = false;
                stalled = isSilent.getAsBoolean() && !answered;
                if (stalled) {
                    waits.forEach(wait -> wait.abort.run());
                }
            } finally {
                checking.set(false);
            }
        }
    }
}
