package dev.rejoin.platform.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import liquibase.Liquibase;
import liquibase.Scope;
import liquibase.UpdateSummaryEnum;
import liquibase.database.Database;
import liquibase.database.DatabaseFactory;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.ui.LoggerUIService;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Creates a game's database, and brings one service's schema in it up to date from {@code db/<schema>.sql}. */
public final class Migrations {
    private static final Pattern CHANGESET = Pattern.compile("^--changeset rejoin:(\\S+)", Pattern.MULTILINE);

    /**
     * Liquibase keeps its scope in statics. It is taken before a connection, so that however many games are added, they
     * leave all but one of the budget to the running ones.
     */
    private static final Object ONE_AT_A_TIME = new Object();

    /** In place of a count of changesets. */
    private static final int NEWER_BLANK = -1;

    private final ConnectionBudget budget;
    private final String schema;
    private final List<String> changesets;

    /** The server works, but this schema cannot be used, so trying again at once would not help. */
    static class Refused extends SQLException {
        private static final long serialVersionUID = 1;

        Refused(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    static final class NewerSchema extends Refused {
        private static final long serialVersionUID = 1;

        NewerSchema(String message) {
            super(message, null);
        }
    }

    public Migrations(ConnectionBudget budget, String schema) {
        this.budget = budget;
        this.schema = schema;
        this.changesets = changesetsOf(schema);
    }

    /** The ids in the order that they are applied in. There are none for a schema that this version does not have. */
    public static List<String> changesetsOf(String schema) {
        ClassPathResource file = new ClassPathResource(changelogOf(schema), Migrations.class.getClassLoader());
        if (!schema.matches("[a-z][a-z0-9_]*") || !file.exists()) {
            return List.of();
        }
        try {
            return CHANGESET
                    .matcher(file.getContentAsString(UTF_8))
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The name of the advisory lock that is held, in the game's database, while a schema changes. */
    public static String lockOf(String schema) {
        return "migrate " + schema;
    }

    private static String changelogOf(String schema) {
        return "db/" + schema + ".sql";
    }

    void apply(String gameId) throws SQLException {
        String database = budget.postgres().databaseOf(gameId);
        createIfMissing(budget, database);
        applyFirst(changesets.size(), database);
    }

    /** Brings the schema to where it stood when its changelog had that many changesets, in one transaction. */
    public void applyFirst(int count, String database) throws SQLException {
        try {
            try (Connection connection = budget.borrow(database)) {
                if (countApplied(clientOf(connection), database) >= count) {
                    return;
                }
            }
            synchronized (ONE_AT_A_TIME) {
                try (Connection connection = budget.borrow(database)) {
                    connection.setNetworkTimeout(Runnable::run, 0);
                    connection.setAutoCommit(false);
                    migrate(connection, count, database);
                    connection.commit();
                }
            }
        } catch (DataAccessException e) {
            throw failure(e);
        }
    }

    public static void createIfMissing(ConnectionBudget budget, String database) throws SQLException {
        if (exists(budget, database)) {
            return;
        }
        synchronized (ONE_AT_A_TIME) {
            if (exists(budget, database)) {
                return;
            }
            try (Connection connection = budget.borrow(budget.postgres().homeDatabase());
                    Statement statement = connection.createStatement()) {
                connection.setNetworkTimeout(Runnable::run, 0);
                // The C locale makes order and indexes the same on every machine, whatever its C library.
                statement.execute("CREATE DATABASE \"" + database + "\" TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'");
            } catch (SQLException e) {
                // Another replica may have come first. No lock can prevent that, as this runs outside any transaction.
                if (!exists(budget, database)) {
                    throw e;
                }
            }
        }
    }

    /** Nothing here outlasts the transaction, as behind PgBouncer the session goes on to another client. */
    private void migrate(Connection connection, int count, String database) throws SQLException {
        JdbcClient sql = clientOf(connection);
        sql.sql("SET LOCAL idle_in_transaction_session_timeout = '5min'; SET LOCAL lock_timeout = '1min'")
                .update();
        // Replicas that start together take turns.
        sql.sql("SELECT pg_advisory_xact_lock(hashtext(?))")
                .param(lockOf(schema))
                .query()
                .listOfRows();
        int applied = countApplied(sql, database);
        if (applied >= count) {
            return;
        }
        // While this waits for a table, so do the other games' migrations and the running replicas' queries.
        sql.sql("SET LOCAL lock_timeout = '5s'").update();
        if (applied == NEWER_BLANK) {
            // It holds nothing, so it need not keep an older Rejoin from starting.
            sql.sql("DROP SCHEMA " + schema + " CASCADE").update();
            applied = 0;
        }
        sql.sql("CREATE SCHEMA IF NOT EXISTS " + schema).update();
        sql.sql("SET LOCAL search_path = " + schema).update();
        sql.sql("DROP TABLE IF EXISTS databasechangeloglock").update();
        boolean unrecorded = UnrecordedChangesets.hasRun(sql, schema, changesets.get(applied));
        runLiquibase(connection, unrecorded, count - applied - (unrecorded ? 1 : 0));
        sql.sql("RESET search_path").update();
    }

    private int countApplied(JdbcClient sql, String database) throws SQLException {
        String log = schema + ".databasechangelog";
        boolean exists = sql.sql("SELECT to_regclass(?) IS NOT NULL")
                .param(log)
                .query(Boolean.class)
                .single();
        Set<String> applied =
                exists ? sql.sql("SELECT id FROM " + log).query(String.class).set() : Set.of();
        if (!changesets.containsAll(applied)) {
            if (budget.postgres().isBlank(database)) {
                return NEWER_BLANK;
            }
            throw new NewerSchema(
                    "The schema %s of the database %s was written by a newer Rejoin. Run that version, or restore a backup."
                            .formatted(schema, database));
        }
        return applied.size();
    }

    private void runLiquibase(Connection connection, boolean recordNext, int count) throws SQLException {
        Map<String, Object> scope = Map.of(
                "liquibase.analytics.enabled",
                false,
                "liquibase.showBanner",
                false,
                Scope.Attr.ui.name(),
                new LoggerUIService());
        try {
            Scope.child(scope, () -> {
                Database database = DatabaseFactory.getInstance()
                        .findCorrectDatabaseImplementation(new SingleTransactionConnection(connection));
                database.setDefaultSchemaName(schema);
                try (Liquibase liquibase = new Liquibase(
                        changelogOf(schema),
                        new ClassLoaderResourceAccessor(Migrations.class.getClassLoader()),
                        database)) {
                    liquibase.setShowSummary(UpdateSummaryEnum.OFF);
                    if (recordNext) {
                        liquibase.markNextChangeSetRan("");
                    }
                    liquibase.update(count, "");
                }
            });
        } catch (Exception e) {
            throw failure(e);
        }
    }

    private SQLException failure(Exception failure) {
        Optional<SQLException> cause = SqlStates.causeOf(failure);
        String message = "Migrating the schema %s failed: %s"
                .formatted(schema, cause.map(SQLException::getMessage).orElseGet(failure::getMessage));
        return cause.filter(SqlStates::leavesOutcomeUnknown).isPresent()
                ? new SQLException(message, failure)
                : new Refused(message, failure);
    }

    static boolean exists(ConnectionBudget budget, String database) throws SQLException {
        return !budget.query(budget.postgres().homeDatabase(), "SELECT 1 FROM pg_database WHERE datname = ?", database)
                .isEmpty();
    }

    private static JdbcClient clientOf(Connection connection) {
        return JdbcClient.create(new SingleConnectionDataSource(connection, true));
    }
}
