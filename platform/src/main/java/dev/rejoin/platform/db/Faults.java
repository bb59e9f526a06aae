package dev.rejoin.platform.db;

import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What has lately failed in a process's databases. A locked table or a full disk fails some work and not the rest, so
 * each kind of work is followed by itself. A kind that has hung is let in one call at a time, until one gets through.
 */
final class Faults {
    private static final Logger log = LoggerFactory.getLogger(Faults.class);
    private static final Duration LOG_PAUSE = Duration.ofMinutes(1);
    private static final Duration UNHEALTHY_FOR = Duration.ofSeconds(10);
    private static final Duration CAUTIOUS_FOR = Duration.ofMinutes(1);

    private final Clock clock;
    private final Map<Work, Fault> faults = new ConcurrentHashMap<>();
    private final Set<String> gamesOnTrial = ConcurrentHashMap.newKeySet();
    private final LongAdder refusals = new LongAdder();
    private Instant quietUntil = Instant.MIN;

    /** @param kind the class of a lambda, which stands for one place in the code */
    record Work(String game, Class<?> kind) {}

    private record Fault(String message, Instant at, boolean hung) {}

    Faults(Clock clock) {
        this.clock = clock;
    }

    boolean hasHung(Work work) {
        Fault fault = faults.get(work);
        return fault != null && fault.hung() && isWithin(fault, CAUTIOUS_FOR);
    }

    /** One for a whole game, so that trials leave the connections to the others. */
    boolean beginTrial(Work work) {
        return gamesOnTrial.add(work.game());
    }

    void endTrial(Work work) {
        gamesOnTrial.remove(work.game());
    }

    void succeeded(Work work) {
        faults.remove(work);
    }

    void failed(Work work, SQLException cause) {
        faults.put(work, new Fault(String.valueOf(cause.getMessage()), clock.instant(), SqlStates.hasHung(cause)));
    }

    void countRefusal() {
        refusals.increment();
    }

    long refusals() {
        return refusals.sum();
    }

    synchronized void log(String game, SQLException cause) {
        Instant now = clock.instant();
        if (now.isAfter(quietUntil)) {
            quietUntil = now.plus(LOG_PAUSE);
            log.warn("The database of {} is unavailable: {}", game, cause.getMessage());
        }
    }

    void requireNoRecent() throws SQLException {
        for (Map.Entry<Work, Fault> each : faults.entrySet()) {
            if (isWithin(each.getValue(), UNHEALTHY_FOR)) {
                throw new SQLException("In the database of " + each.getKey().game() + ": "
                        + each.getValue().message());
            }
        }
    }

    private boolean isWithin(Fault fault, Duration span) {
        return clock.instant().isBefore(fault.at().plus(span));
    }
}
