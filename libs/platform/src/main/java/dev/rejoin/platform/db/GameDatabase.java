package dev.rejoin.platform.db;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The way into a game's database. Repositories and the {@link JdbcClient} work only inside these calls, which do not
 * nest and should wait for nothing else. When the database is out of reach they throw a 503 {@link Refusal}.
 */
public final class GameDatabase {
    private static final int ATTEMPTS = 3;
    private static final ThreadLocal<@Nullable Write> CURRENT_WRITE = new ThreadLocal<>();

    private final Migrations migrations;
    private final TransactionTemplate transaction;
    private final GameConnectionProvider source;
    private final ConnectionBudget budget;
    private final DatabaseFailures failures;
    private final UncertainCommits uncertainCommits;
    private final Set<String> migrated = ConcurrentHashMap.newKeySet();
    private final Map<String, Object> migrationLocks = new ConcurrentHashMap<>();
    private final Map<String, LongAdder> writes = new ConcurrentHashMap<>();

    /** One attempt at a transaction. */
    private static final class Write {
        private final List<Runnable> afterCommit = new ArrayList<>();
        private final List<Runnable> afterUncertainCommit = new ArrayList<>();
        private boolean committing;
        private @Nullable RuntimeException failure;

        <T> T run(Supplier<T> work) {
            try {
                T result = work.get();
                committing = true;
                return result;
            } catch (RuntimeException e) {
                failure = e;
                throw e;
            }
        }
    }

    GameDatabase(Migrations migrations, PlatformTransactionManager transactions, GameConnectionProvider source) {
        this.migrations = migrations;
        this.transaction = new TransactionTemplate(transactions);
        this.source = source;
        this.budget = source.budget();
        this.failures = budget.failures();
        this.uncertainCommits = new UncertainCommits(budget);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void settleUncertainCommits() {
        uncertainCommits.settle();
    }

    /** Runs queries without a transaction, which saves a round trip. Each sees what is committed when it starts. */
    public <T> T read(Game game, Supplier<T> work) {
        return attempt(game, work.getClass(), work);
    }

    /** Runs one transaction, and returns once it is committed. After a deadlock the work is run again. */
    public <T> T write(Game game, Supplier<T> work) {
        return write(game, work.getClass(), work);
    }

    /** {@link #write} without a result. */
    public void change(Game game, Runnable work) {
        write(game, work.getClass(), () -> {
            work.run();
            return true;
        });
    }

    /** For one statement, which commits by itself. That saves two round trips and a JPA session. */
    void changeAlone(Game game, Runnable statement) {
        attempt(game, statement.getClass(), () -> {
            statement.run();
            return true;
        });
    }

    /** Inside a write: runs something after the commit, once the connection is given back. */
    public void afterCommit(Runnable followUp) {
        currentWrite().afterCommit.add(followUp);
    }

    /**
     * As {@link #afterCommit}, but also if the commit got no answer, once the database has decided either way. It is for
     * whatever keeps a copy of stored state, and must read that state again rather than assume it.
     */
    public void afterPossibleCommit(Runnable followUp) {
        currentWrite().afterCommit.add(followUp);
        currentWrite().afterUncertainCommit.add(followUp);
    }

    /** How many writes this service has begun here. While it stands still, a scheduled task can leave the game alone. */
    public long writesTo(Game game) {
        return counterOf(game).sum();
    }

    /** Creates and migrates the game's database unless that is done. Its first use would too, but not say why it failed. */
    public void prepare(Game game) throws SQLException {
        if (migrated.contains(game.id())) {
            return;
        }
        synchronized (migrationLocks.computeIfAbsent(game.id(), id -> new Object())) {
            if (!migrated.contains(game.id())) {
                DatabaseFailures.Work key = new DatabaseFailures.Work(game.id(), migrations);
                failures.requireNoRecentRefusal(key);
                try {
                    migrations.apply(game.id());
                } catch (SQLException e) {
                    failures.failed(key, e);
                    throw e;
                }
                failures.succeeded(key);
                migrated.add(game.id());
            }
        }
    }

    private static Write currentWrite() {
        Write write = CURRENT_WRITE.get();
        if (write == null) {
            throw new IllegalStateException("Not inside GameDatabase.write");
        }
        return write;
    }

    private LongAdder counterOf(Game game) {
        return writes.computeIfAbsent(game.id(), id -> new LongAdder());
    }

    private <T> T write(Game game, Class<?> kind, Supplier<T> work) {
        counterOf(game).increment();
        List<Runnable> due = new ArrayList<>();
        T result = attempt(game, kind, () -> transact(game, work, due));
        due.forEach(Runnable::run);
        return result;
    }

    private <T> T transact(Game game, Supplier<T> work, List<Runnable> due) {
        Write write = new Write();
        CURRENT_WRITE.set(write);
        try {
            T committed = transaction.execute(status -> write.run(() -> {
                source.beginWrite();
                return work.get();
            }));
            due.addAll(write.afterCommit);
            return committed;
        } catch (RuntimeException e) {
            if (write.committing
                    && SqlStates.causeOf(e)
                            .filter(SqlStates::leavesOutcomeUnknown)
                            .isPresent()) {
                uncertainCommits.add(game.id(), write.afterUncertainCommit);
            }
            // On a broken connection the rollback fails too, and would hide the cause.
            throw requireNonNullElse(write.failure, e);
        } finally {
            CURRENT_WRITE.remove();
        }
    }

    private <T> T attempt(Game game, Class<?> kind, Supplier<T> work) {
        try {
            prepare(game);
        } catch (SQLException e) {
            failures.log(game.id(), e);
            throw unavailable();
        }
        DatabaseFailures.Work key = new DatabaseFailures.Work(game.id(), kind);
        if (!failures.hasHung(key)) {
            return run(game, key, false, work);
        }
        if (!failures.beginTrial(key)) {
            throw unavailable();
        }
        try {
            return run(game, key, true, work);
        } finally {
            failures.endTrial(key);
        }
    }

    private <T> T run(Game game, DatabaseFailures.Work key, boolean impatient, Supplier<T> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                T result = GameConnectionProvider.during(game, impatient, work);
                failures.succeeded(key);
                return result;
            } catch (RuntimeException e) {
                SQLException cause =
                        SqlStates.causeOf(e).filter(SqlStates::isOutage).orElseThrow(() -> e);
                if (!SqlStates.isDeadlock(cause) || attempt == ATTEMPTS) {
                    note(key, cause);
                    throw unavailable();
                }
            }
        }
    }

    private void note(DatabaseFailures.Work key, SQLException cause) {
        failures.log(key.game(), cause);
        failures.failed(key, cause);
        if (SqlStates.isReadOnly(cause) || SqlStates.isTimeout(cause)) {
            budget.dropIdle();
        }
    }

    private Refusal unavailable() {
        failures.countRefusal();
        return Refusal.unavailable("The game's database is unavailable.");
    }
}
