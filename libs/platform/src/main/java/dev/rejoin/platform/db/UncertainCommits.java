package dev.rejoin.platform.db;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The follow-ups of writes whose commit got no answer. A server that wakes up may still carry that commit out, so they
 * wait until no transaction of that age is left.
 */
final class UncertainCommits {
    private static final Logger log = LoggerFactory.getLogger(UncertainCommits.class);
    private static final String STILL_OPEN = """
            SELECT 1 FROM pg_stat_activity
            WHERE datname = current_database() AND application_name = current_setting('application_name')
                AND backend_xid IS NOT NULL AND xact_start <= now() - make_interval(secs => ?)
            """;

    private final ConnectionBudget budget;
    private final Map<String, Pending> byGame = new ConcurrentHashMap<>();

    /** The time is compared with the server's, so it is not the injected clock's. */
    private record Pending(List<Runnable> followUps, long nanoTime) {
        Pending and(Pending other) {
            return new Pending(
                    Stream.concat(followUps.stream(), other.followUps.stream()).toList(),
                    Math.max(nanoTime, other.nanoTime));
        }
    }

    UncertainCommits(ConnectionBudget budget) {
        this.budget = budget;
    }

    void add(String game, List<Runnable> followUps) {
        if (!followUps.isEmpty()) {
            byGame.merge(game, new Pending(followUps, System.nanoTime()), Pending::and);
        }
    }

    void settle() {
        for (String game : List.copyOf(byGame.keySet())) {
            Pending pending = byGame.remove(game);
            if (pending == null) {
                continue;
            }
            if (isOver(game, pending)) {
                pending.followUps().forEach(Runnable::run);
            } else {
                byGame.merge(game, pending, Pending::and);
            }
        }
    }

    private boolean isOver(String game, Pending pending) {
        double seconds = (System.nanoTime() - pending.nanoTime()) / 1e9;
        try {
            return budget.query(budget.postgres().databaseOf(game), STILL_OPEN, seconds)
                    .isEmpty();
        } catch (SQLException e) {
            log.debug("The database of {} is still unavailable", game, e);
            return false;
        }
    }
}
