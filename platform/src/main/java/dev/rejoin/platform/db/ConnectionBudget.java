package dev.rejoin.platform.db;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.ConnectionEvent;
import javax.sql.ConnectionEventListener;
import javax.sql.PooledConnection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One pool of connections to many databases. The usual pools are per database, so their idle connections alone would
 * exhaust PostgreSQL; here an idle connection to one game is closed to make room for another.
 */
public final class ConnectionBudget implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ConnectionBudget.class);
    private static final Duration WAIT = Duration.ofSeconds(5);
    private static final Duration IDLE_LIFE = Duration.ofSeconds(60);
    private static final Duration TRUSTED_FOR = Duration.ofMillis(500);
    private static final int CHECK_SECONDS = 2;

    /** Ends a call to a database that has stalled, so that the caller gets a refusal. */
    private static final Duration NETWORK_TIMEOUT = Duration.ofSeconds(20);

    private final Postgres postgres;
    private final Clock clock;
    private final Semaphore permits;

    /** The most recently used comes first. */
    private final Deque<Idle> idle = new ArrayDeque<>();

    private final Map<String, Long> identities = new ConcurrentHashMap<>();

    private int lent;
    private boolean closed;

    private record Idle(String database, PooledConnection connection, Instant since) {}

    public ConnectionBudget(Postgres postgres, Clock clock) {
        this.postgres = postgres;
        this.clock = clock;
        this.permits = new Semaphore(postgres.connections(), true);
    }

    public Postgres postgres() {
        return postgres;
    }

    /** How many threads wait for a connection. */
    public int waiting() {
        return permits.getQueueLength();
    }

    /** Closing the connection gives it back. */
    public Connection borrow(String database) throws SQLException {
        acquire();
        Loan loan = null;
        try {
            Idle reused = takeIdle(database);
            boolean usable = reused != null && isAlive(reused);
            loan = new Loan(database, usable ? requireNonNull(reused).connection() : postgres.connectPooled(database));
            if (!usable) {
                refuseIfReplaced(database, loan.connection);
            }
            return loan.begin();
        } catch (SQLException | RuntimeException e) {
            if (loan != null) {
                discard(loan.connection);
            }
            giveBack(null);
            throw e;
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

    /** A restore swaps a database while nobody is connected. What this process holds in memory belongs to the old one. */
    private void refuseIfReplaced(String database, PooledConnection fresh) throws SQLException {
        try (Connection connection = fresh.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setNetworkTimeout(Runnable::run, (int) NETWORK_TIMEOUT.toMillis());
            try (ResultSet row =
                    statement.executeQuery("SELECT oid FROM pg_database WHERE datname = current_database()")) {
                row.next();
                long identity = row.getLong(1);
                if (identities.computeIfAbsent(database, name -> identity) != identity) {
                    throw new SQLException(database + " was replaced while this process ran. Restart Rejoin.", "55000");
                }
            }
        }
    }

    private void acquire() throws SQLException {
        try {
            if (permits.tryAcquire(WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new SQLTransientConnectionException(
                "All " + postgres.connections() + " connections (rejoin.db.connections) are busy", "08001");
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
        if (lent + idle.size() > postgres.connections()) {
            discard(idle.removeLast().connection());
        }
        return null;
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
        private final PooledConnection connection;
        private boolean broken;

        Loan(String database, PooledConnection connection) {
            this.database = database;
            this.connection = connection;
        }

        Connection begin() throws SQLException {
            Connection handle = connection.getConnection();
            handle.setNetworkTimeout(Runnable::run, (int) NETWORK_TIMEOUT.toMillis());
            connection.addConnectionEventListener(this);
            return handle;
        }

        @Override
        public void connectionErrorOccurred(ConnectionEvent event) {
            broken = true;
        }

        @Override
        public void connectionClosed(ConnectionEvent event) {
            connection.removeConnectionEventListener(this);
            if (broken) {
                discard(connection);
            }
            giveBack(broken ? null : new Idle(database, connection, clock.instant()));
        }
    }
}
