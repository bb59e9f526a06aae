package dev.rejoin.platform.db;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.time.Threads;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import javax.sql.ConnectionEvent;
import javax.sql.ConnectionEventListener;
import javax.sql.PooledConnection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.RowMapperResultSetExtractor;

/**
 * One pool of connections to many databases. The usual pools are per database, so their idle connections alone would
 * exhaust PostgreSQL; here an idle connection to one game is closed to make room for another.
 */
public final class ConnectionBudget implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ConnectionBudget.class);
    private static final Duration WAIT = Duration.ofSeconds(5);

    /** Whoever has queued this long may be one of many behind a lock, and must not sit out a whole wait in turn. */
    private static final Duration CLOGGED_AFTER = Duration.ofSeconds(3);

    private static final Duration IDLE_LIFE = Duration.ofSeconds(60);
    private static final Duration TRUSTED_FOR = Duration.ofMillis(500);
    private static final Duration DROP_PAUSE = Duration.ofSeconds(2);
    private static final int CHECK_SECONDS = 2;

    /** Ends a call on a connection that alone has stalled, in time for the gateway to pass on the refusal. */
    static final Duration NETWORK_TIMEOUT = Duration.ofSeconds(12);

    private static final ThreadFactory CONNECTORS = Threads.named("db-connect");

    private final PostgresServer postgres;
    private final Clock clock;
    private final Semaphore permits;
    private final StallDetector stalls;
    private final DatabaseFailures failures;
    private final SessionSetup setup = new SessionSetup();
    private final Map<String, Migrations> schemas = new ConcurrentSkipListMap<>();

    /** The most recently used comes first. */
    private final Deque<Idle> idle = new ArrayDeque<>();

    private Instant keepIdleUntil = Instant.MIN;
    private int lent;
    private volatile int probes;
    private boolean closed;

    private record Idle(String database, PooledConnection connection, Instant since, boolean impatient) {}

    /** It says that there is much to do, and nothing about the database. */
    static final class Exhausted extends SQLTransientConnectionException {
        private static final long serialVersionUID = 1;

        Exhausted(int connections) {
            super("All " + connections + " connections (rejoin.db.connections) are busy", "08001");
        }
    }

    public ConnectionBudget(PostgresServer postgres, Clock clock) {
        this.postgres = postgres;
        this.clock = clock;
        this.permits = new Semaphore(postgres.connections(), true);
        this.stalls = new StallDetector(this::isSilent, clock);
        this.failures = new DatabaseFailures(clock);
    }

    public PostgresServer postgres() {
        return postgres;
    }

    /** How many threads wait for a connection. */
    public int waiting() {
        return permits.getQueueLength();
    }

    StallDetector stalls() {
        return stalls;
    }

    DatabaseFailures failures() {
        return failures;
    }

    /** Those of the services that share this budget, by name. */
    Map<String, Migrations> schemas() {
        return schemas;
    }

    SessionSetup setup() {
        return setup;
    }

    /** Closing the connection gives it back. */
    public Connection borrow(String database) throws SQLException {
        return borrow(database, false);
    }

    /** An impatient connection hardly waits for a lock. */
    Connection borrow(String database, boolean impatient) throws SQLException {
        stalls.requireAnswering();
        Instant cloggedAt = clock.instant().plus(CLOGGED_AFTER);
        acquire();
        Idle reused = takeIdle(database);
        Loan loan = new Loan(database, impatient || clock.instant().isAfter(cloggedAt));
        try {
            return loan.begin(reused);
        } catch (SQLException | RuntimeException e) {
            loan.end(false);
            throw e;
        }
    }

    /** The first column of a query's rows, on a connection that is borrowed for it alone. */
    List<String> query(String database, String sql, Object parameter) throws SQLException {
        try (Connection connection = borrow(database);
                PreparedStatement query = connection.prepareStatement(sql)) {
            query.setObject(1, parameter);
            return new RowMapperResultSetExtractor<>((row, number) -> row.getString(1))
                    .extractData(query.executeQuery());
        }
    }

    /** After a failure that they would share: they may lead to a server that is gone, or be read-only for life. */
    synchronized void dropIdle() {
        // A server that stays read-only must not get a new connection for each write.
        if (clock.instant().isBefore(keepIdleUntil)) {
            return;
        }
        keepIdleUntil = clock.instant().plus(DROP_PAUSE);
        while (!idle.isEmpty()) {
            discard(idle.removeLast().connection());
        }
    }

    /** Closes the connections that have been idle for a minute. */
    public synchronized void shrink() {
        Instant cutoff = clock.instant().minus(IDLE_LIFE);
        while (!idle.isEmpty() && (closed || idle.getLast().since().isBefore(cutoff))) {
            discard(idle.removeLast().connection());
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        shrink();
    }

    private void acquire() throws SQLException {
        try {
            if (permits.tryAcquire(WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Exhausted(postgres.connections());
    }

    private synchronized @Nullable Idle takeIdle(String database) {
        lent++;
        for (Iterator<Idle> each = idle.iterator(); each.hasNext(); ) {
            Idle candidate = each.next();
            if (candidate.database().equals(database)) {
                each.remove();
                return candidate;
            }
        }
        makeRoom();
        return null;
    }

    private synchronized void makeRoom() {
        if (lent + probes + idle.size() > postgres.connections() && !idle.isEmpty()) {
            discard(idle.removeLast().connection());
        }
    }

    /** The probe cannot queue behind the calls that it is about, so it exceeds the budget if they hold all of it. */
    private boolean isSilent() {
        probes = 1;
        try {
            makeRoom();
            return postgres.isSilent();
        } finally {
            probes = 0;
        }
    }

    private synchronized void giveBack(@Nullable Idle returned) {
        lent--;
        if (returned != null) {
            idle.addFirst(returned);
        }
        if (closed) {
            shrink();
        }
        permits.release();
    }

    private boolean isAlive(Idle candidate) {
        if (clock.instant().isBefore(candidate.since().plus(TRUSTED_FOR))) {
            return true;
        }
        try (Connection connection = candidate.connection().getConnection()) {
            if (connection.isValid(CHECK_SECONDS)) {
                return true;
            }
        } catch (SQLException e) {
            log.debug("An idle connection has died", e);
        }
        discard(candidate.connection());
        return false;
    }

    private static void discard(PooledConnection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            log.debug("Closing a connection failed", e);
        }
    }

    private final class Loan implements ConnectionEventListener {
        private final String database;
        private final boolean impatient;
        private final CompletableFuture<PooledConnection> connection = new CompletableFuture<>();
        private volatile @Nullable Connection handle;
        private volatile boolean broken;
        private final StallDetector.Wait wait = stalls.begin(this::abort);

        Loan(String database, boolean impatient) {
            this.database = database;
            this.impatient = impatient;
        }

        Connection begin(@Nullable Idle reused) throws SQLException {
            boolean fresh = reused == null || !isAlive(reused);
            if (!fresh) {
                take(requireNonNull(reused).connection());
            }
            stalls.requireAnswering();
            PooledConnection pooled = awaitConnection(fresh);
            Connection opened = pooled.getConnection();
            handle = opened;
            opened.setNetworkTimeout(Runnable::run, (int) NETWORK_TIMEOUT.toMillis());
            if (fresh) {
                setup.inspect(opened, database, postgres.isBlank(database));
            }
            setup.prepare(opened, impatient, fresh || requireNonNull(reused).impatient() != impatient);
            pooled.addConnectionEventListener(this);
            return opened;
        }

        void end(boolean reusable) {
            wait.close();
            PooledConnection pooled = connection.isCompletedExceptionally() ? null : connection.getNow(null);
            if (pooled != null) {
                pooled.removeConnectionEventListener(this);
                if (reusable) {
                    stalls.noteAnswer();
                    giveBack(new Idle(database, pooled, clock.instant(), impatient));
                    return;
                }
                discard(pooled);
            }
            giveBack(null);
        }

        @Override
        public void connectionErrorOccurred(ConnectionEvent event) {
            broken = true;
        }

        @Override
        public void connectionClosed(ConnectionEvent event) {
            end(!broken);
        }

        /** Another thread connects, as the driver's own wait cannot be ended from outside. */
        private PooledConnection awaitConnection(boolean fresh) throws SQLException {
            if (fresh) {
                CONNECTORS.newThread(this::connect).start();
            }
            try {
                return connection.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getCause());
            }
        }

        private void connect() {
            try {
                take(postgres.connectPooled(database));
            } catch (SQLException | RuntimeException | Error e) {
                connection.completeExceptionally(e);
            }
        }

        private void take(PooledConnection pooled) {
            if (!connection.complete(pooled)) {
                discard(pooled);
            }
        }

        private void abort() {
            broken = true;
            connection.completeExceptionally(StallDetector.refusal());
            Connection open = handle;
            try {
                if (open != null) {
                    open.abort(Runnable::run);
                }
            } catch (SQLException e) {
                log.debug("The connection was given back meanwhile", e);
            }
        }
    }
}
