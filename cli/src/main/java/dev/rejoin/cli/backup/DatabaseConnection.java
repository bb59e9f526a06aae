package dev.rejoin.cli.backup;

import dev.rejoin.platform.db.PostgresServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** One connection, and what PostgreSQL's catalogue says about its database. */
final class DatabaseConnection implements AutoCloseable {
    private final Connection connection;

    DatabaseConnection(PostgresServer postgres, String name) throws SQLException {
        connection = postgres.connect(name);
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String quote(String schema, String name) {
        return quote(schema) + "." + quote(name);
    }

    /** A table and its columns, as COPY takes them. */
    static String copyTarget(String schema, String table, List<String> columns) {
        return quote(schema, table)
                + columns.stream().map(DatabaseConnection::quote).collect(Collectors.joining(", ", " (", ")"));
    }

    /** Settings and locks belong to a transaction, as behind PgBouncer the session goes on to another client. */
    void begin(String mode) throws SQLException {
        execute("BEGIN " + mode);
        // A server's own limits are meant for players' requests, and its styles must not shape a backup.
        execute(
                "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL IntervalStyle = postgres; SET LOCAL search_path = pg_catalog");
    }

    /** The schemas that a service has migrated. */
    List<String> schemas() throws SQLException {
        return texts(
                "SELECT schemaname FROM pg_tables WHERE tablename = 'databasechangelog' AND schemaname <> 'public' ORDER BY 1");
    }

    List<String> changesets(String schema) throws SQLException {
        return texts("SELECT id FROM " + quote(schema, "databasechangelog") + " ORDER BY orderexecuted");
    }

    List<String> tables(String schema) throws SQLException {
        return texts("""
SELECT relname FROM pg_class WHERE relnamespace = ?::regnamespace AND relkind = 'r'
AND relname NOT IN ('databasechangelog', 'databasechangeloglock') ORDER BY 1
""", quote(schema));
    }

    /** Those that are stored rather than computed. */
    List<String> columns(String schema, String table) throws SQLException {
        return texts("""
SELECT attname FROM pg_attribute
WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
""", quote(schema, table));
    }

    List<String> sequences(String schema) throws SQLException {
        return texts("SELECT sequencename FROM pg_sequences WHERE schemaname = ? ORDER BY 1", schema);
    }

    /** The first column of each row. */
    List<String> texts(String query, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                List<String> texts = new ArrayList<>();
                while (rows.next()) {
                    texts.add(rows.getString(1));
                }
                return texts;
            }
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    CopyManager copier() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    /** Rolls back what is not committed. */
    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
