package dev.rejoin.platform.db;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The way into a game's database. Repositories and the {@link JdbcClient} work only inside these calls, which do not
 * nest and should wait for nothing else. When the database is out of reach they throw a 503 {@link Refusal}.
 */
public final class GameDatabase {
    private static final Logger log = LoggerFactory.getLogger(GameDatabase.class);
    private static final int ATTEMPTS = 3;
    private static final ThreadLocal<@Nullable List<Runnable>> AFTER_COMMIT = new ThreadLocal<>();
    private static final Duration LOG_PAUSE = Duration.ofSeconds(10);

    private final Migrations migrations;
    private final TransactionTemplate transaction;
    private final Clock clock;
    private final Set<String> migrated = ConcurrentHashMap.newKeySet();
    private final Map<String, Object> migrationLocks = new ConcurrentHashMap<>();
    private volatile Instant quietUntil = Instant.MIN;

    GameDatabase(Migrations migrations, PlatformTransactionManager transactions, Clock clock) {
        this.migrations = migrations;
        this.transaction = new TransactionTemplate(transactions);
        this.clock = clock;
    }

    /** Runs queries without a transaction, which saves a round trip. Each sees what is committed when it starts. */
    public <T> T read(Game game, Supplier<T> work) {
        return attempt(game, work);
    }

    /** Runs one transaction, and returns once it is committed. After a deadlock the work is run again. */
    public <T> T write(Game game, Supplier<T> work) {
        List<Runnable> followUps = new ArrayList<>();
        T result = attempt(game, () -> {
            followUps.clear();
            AFTER_COMMIT.set(followUps);
            try {
                return transaction.execute(status -> work.get());
            } finally {
                AFTER_COMMIT.remove();
            }
        });
        followUps.forEach(Runnable::run);
        return result;
    }

    /** {@link #write} without a result. */
    public void change(Game game, Runnable work) {
        write(game, () -> {
            work.run();
            return true;
        });
    }

    /** Inside a write: runs something after the commit, once the connection is given back. */
    public void afterCommit(Runnable followUp) {
        List<Runnable> followUps = AFTER_COMMIT.get();
        if (followUps == null) {
            throw new IllegalStateException("Not inside GameDatabase.write");
        }
        followUps.add(followUp);
    }

    /** Creates and migrates the game's database unless that is done. Its first use would too, but not say why it failed. */
    public void prepare(Game game) throws SQLException {
        if (!migrated.contains(game.id())) {
            synchronized (migrationLocks.computeIfAbsent(game.id(), id -> new Object())) {
                if (!migrated.contains(game.id())) {
                    try {
                        migrations.apply(game.id());
                    } catch (DataAccessException e) {
                        throw new SQLException(e.getMostSpecificCause().getMessage(), e);
                    }
                    migrated.add(game.id());
                }
            }
        }
    }

    private <T> T attempt(Game game, Supplier<T> work) {
        try {
            prepare(game);
        } catch (SQLException e) {
            throw unavailable(game, e);
        }
        for (int attempt = 1; ; attempt++) {
            try {
                return CurrentGame.during(game, work);
            } catch (RuntimeException e) {
                SQLException cause = sqlCause(e);
                String state = cause == null ? "" : String.valueOf(cause.getSQLState());
                if (state.startsWith("40") && attempt < ATTEMPTS) {
                    continue;
                }
                throw cause != null && isOutage(state) ? unavailable(game, cause) : e;
            }
        }
    }

    /** SQLSTATE classes: connection, read-only, login, no such database, rollback, resources, state, shutdown, I/O. */
    private static boolean isOutage(String state) {
        return state.matches("(08|28|3D|40|53|55|57|58)...|25006|null");
    }

    private static @Nullable SQLException sqlCause(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return sql;
            }
        }
        return null;
    }

    private Refusal unavailable(Game game, SQLException cause) {
        Instant now = clock.instant();
        if (now.isAfter(quietUntil)) {
            quietUntil = now.plus(LOG_PAUSE);
            log.warn("The database of {} is unavailable: {}", game.id(), cause.getMessage());
        }
        return Refusal.unavailable("The game's database is unavailable.");
    }
}
