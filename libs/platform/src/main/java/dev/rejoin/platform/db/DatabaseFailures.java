package dev.rejoin.platform.db;

import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What has lately failed in a process's databases. A locked table or a full disk fails some work and not the rest, so
 * each kind of work is followed by itself. A kind that has hung is let in one call at a time, until one gets through.
 */
final class DatabaseFailures {
    private static final Logger log = LoggerFactory.getLogger(DatabaseFailures.class);
    private static final Duration LOG_PAUSE = Duration.ofMinutes(1);
    private static final Duration UNHEALTHY_FOR = Duration.ofSeconds(10);
    private static final Duration MIGRATION_PAUSE = Duration.ofSeconds(8);
    private static final Duration CAUTIOUS_FOR = Duration.ofMinutes(1);

    private final Clock clock;
    private final Map<Work, Fault> faults = new ConcurrentHashMap<>();
    private final Set<String> gamesWithTrialCall = ConcurrentHashMap.newKeySet();
    private final LongAdder refusals = new LongAdder();
    private Instant quietUntil = Instant.MIN;

    /** @param kind the class of a lambda, which stands for one place in the code, or a schema's migrations */
    record Work(String game, Object kind) {}

    private record Fault(SQLException cause, Instant at) {}

    DatabaseFailures(Clock clock) {
        this.clock = clock;
    }

    boolean hasHung(Work work) {
        Fault fault = faults.get(work);
        return fault != null && SqlStates.hasHung(fault.cause()) && isWithin(fault, CAUTIOUS_FOR);
    }

    /** One for a whole game, so that trials leave the connections to the others. */
    boolean beginTrial(Work work) {
        return gamesWithTrialCall.add(work.game());
    }

    void endTrial(Work work) {
        gamesWithTrialCall.remove(work.game());
    }

    void succeeded(Work work) {
        faults.remove(work);
    }

    void failed(Work work, SQLException cause) {
        if (!SqlStates.isDeadlock(cause) && !(cause instanceof ConnectionBudget.Exhausted)) {
            faults.put(work, new Fault(cause, clock.instant()));
        }
    }

    /** A migration that cannot succeed must not keep the other games' waiting. */
    void requireNoRecentRefusal(Work migration) throws SQLException {
        Fault fault = faults.get(migration);
        if (fault != null && fault.cause() instanceof Migrations.Refused && isWithin(fault, MIGRATION_PAUSE)) {
            throw fault.cause();
        }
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

    /** The failure names each game that is in trouble. A migration counts for as long as it is being tried again. */
    void requireNoRecent() throws SQLException {
        Map<String, String> troubles = new TreeMap<>();
        faults.forEach((work, fault) -> {
            if (isWithin(fault, fault.cause() instanceof Migrations.Refused ? CAUTIOUS_FOR : UNHEALTHY_FOR)) {
                troubles.put(
                        work.game(),
                        "In the database of " + work.game() + ": "
                                + fault.cause().getMessage());
            }
        });
        if (!troubles.isEmpty()) {
            throw new SQLException(String.join("\n", troubles.values()));
        }
    }

    private boolean isWithin(Fault fault, Duration span) {
        return clock.instant().isBefore(fault.at().plus(span));
    }
}
