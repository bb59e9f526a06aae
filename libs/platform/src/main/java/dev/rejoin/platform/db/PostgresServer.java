package dev.rejoin.platform.db;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.VerbatimSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.PooledConnection;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGConnectionPoolDataSource;
import org.springframework.core.env.PropertyResolver;

/** The PostgreSQL server of {@code rejoin.db.*}, and the names of the games' databases on it. */
public final class PostgresServer {
    private static final int DEFAULT_CONNECTIONS = 12;
    private static final int CONNECT_TIMEOUT_SECONDS = 5;
    private static final int PROBE_SECONDS = 3;

    private final String url;
    private final @Nullable String username;
    private final @Nullable String password;
    private final String prefix;
    private final int connections;

    /** Throws an {@link IllegalArgumentException} that names a setting that is wrong. */
    public PostgresServer(PropertyResolver settings) {
        url = settings.getProperty("rejoin.db.url", "");
        if (org.postgresql.Driver.parseURL(url, null) == null) {
            throw new IllegalArgumentException(
                    "rejoin.db.url (--db) must be a JDBC URL such as jdbc:postgresql://localhost:5432/postgres?user=rejoin");
        }
        username = settings.getProperty("rejoin.db.username");
        password = VerbatimSettings.setting(settings, "rejoin.db.password");
        prefix = settings.getProperty("rejoin.db.prefix", "rejoin_");
        if (!prefix.matches("[a-z][a-z0-9_]{0,29}")) {
            throw new IllegalArgumentException(
                    "rejoin.db.prefix must be 1 to 30 lower-case letters, digits and underscores, and start with a letter.");
        }
        String budget = settings.getProperty("rejoin.db.connections", Integer.toString(DEFAULT_CONNECTIONS));
        if (!budget.matches("[1-9][0-9]{0,3}")) {
            throw new IllegalArgumentException("rejoin.db.connections must be a whole number from 1 to 9999.");
        }
        connections = Integer.parseInt(budget);
    }

    public String databaseOf(String gameId) {
        return prefix + gameId;
    }

    /** The database that the URL names. It is used only to create the others. */
    public String homeDatabase() {
        return requireNonNull(source().getDatabaseName());
    }

    int connections() {
        return connections;
    }

    /** A connection outside the pool and its budget. It prepares no statement, so it also works through PgBouncer. */
    public Connection connect(String database) throws SQLException {
        PGConnectionPoolDataSource source = source(database);
        source.setPrepareThreshold(0);
        return source.getConnection();
    }

    PooledConnection connectPooled(String database) throws SQLException {
        PGConnectionPoolDataSource source = source(database);
        // The login timeout only abandons the driver's thread. This ends it.
        source.setSocketTimeout(3 * CONNECT_TIMEOUT_SECONDS);
        return source.getPooledConnection();
    }

    /** Whether a new connection is left waiting. A refusal is an answer: it holds up nobody. */
    boolean isSilent() {
        PGConnectionPoolDataSource source = source();
        source.setConnectTimeout(PROBE_SECONDS);
        source.setSocketTimeout(PROBE_SECONDS);
        source.setLoginTimeout(PROBE_SECONDS);
        long start = System.nanoTime();
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("SELECT 1");
            return false;
        } catch (SQLException e) {
            // The driver's timeouts have no state or type in common.
            return Duration.ofNanos(System.nanoTime() - start).plusMillis(100).toSeconds() >= PROBE_SECONDS;
        }
    }

    private PGConnectionPoolDataSource source(String database) {
        PGConnectionPoolDataSource source = source();
        source.setDatabaseName(database);
        return source;
    }

    private PGConnectionPoolDataSource source() {
        PGConnectionPoolDataSource source = new PGConnectionPoolDataSource();
        source.setUrl(url);
        source.setApplicationName("rejoin");
        source.setConnectTimeout(CONNECT_TIMEOUT_SECONDS);
        // A stalled server still accepts connections, and would hold on to a place in the budget for ever.
        source.setLoginTimeout(2 * CONNECT_TIMEOUT_SECONDS);
        source.setTcpKeepAlive(true);
        // A failed statement's detail would put players' emails into the log.
        source.setLogServerErrorDetail(false);
        if (username != null) {
            source.setUser(username);
        }
        if (password != null) {
            source.setPassword(password);
        }
        return source;
    }
}
