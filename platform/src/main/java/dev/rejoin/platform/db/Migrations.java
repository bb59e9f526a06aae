package dev.rejoin.platform.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import liquibase.Liquibase;
import liquibase.Scope;
import liquibase.UpdateSummaryEnum;
import liquibase.database.Database;
import liquibase.database.DatabaseFactory;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.ui.LoggerUIService;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Creates a game's database, and brings one service's schema in it up to date from {@code db/<schema>.sql}. */
public final class Migrations {
    private static final Pattern CHANGESET = Pattern.compile("^--changeset rejoin:(\\S+)", Pattern.MULTILINE);

    /** Liquibase keeps its scope in statics. */
    private static final Object LIQUIBASE = new Object();

    private final Postgres postgres;
    private final String schema;
    private final String changelog;
    private final List<String> changesets;

    public Migrations(Postgres postgres, String schema) {
        this.postgres = postgres;
        this.schema = schema;
        this.changelog = changelogOf(schema);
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

    /** Uses one connection at a time, outside the budget, as a migration may take long and leaves locks behind. */
    void apply(String gameId) throws SQLException {
        String database = postgres.databaseOf(gameId);
        createIfMissing(postgres, database);
        applyFirst(changesets.size(), database);
    }

    /** Brings the schema to where it stood when its changelog had that many changesets. */
    public void applyFirst(int count, String database) throws SQLException {
        try (Connection connection = postgres.connect(database)) {
            JdbcClient sql = clientOf(connection);
            // Replicas that start together take turns. Unlike Liquibase's own lock, this one dies with its holder.
            sql.sql("SELECT pg_advisory_lock(hashtext(?))")
                    .param(lockOf(schema))
                    .query()
                    .listOfRows();
            Set<String> applied = applied(sql);
            if (!changesets.containsAll(applied)) {
                throw new SQLException(
                        "The schema %s of the database %s was written by a newer Rejoin. Run that version, or restore a backup."
                                .formatted(schema, database));
            }
            if (applied.size() < count) {
                sql.sql("CREATE SCHEMA IF NOT EXISTS " + schema).update();
                sql.sql("SET search_path = " + schema).update();
                sql.sql("DROP TABLE IF EXISTS databasechangeloglock").update();
                runLiquibase(connection, count - applied.size());
            }
        }
    }

    public static void createIfMissing(Postgres postgres, String database) throws SQLException {
        try (Connection connection = postgres.connect(postgres.homeDatabase())) {
            JdbcClient sql = clientOf(connection);
            sql.sql("SELECT pg_advisory_lock(hashtext(?))")
                    .param("create " + database)
                    .query()
                    .listOfRows();
            if (sql.sql("SELECT 1 FROM pg_database WHERE datname = ?")
                    .param(database)
                    .query()
                    .listOfRows()
                    .isEmpty()) {
                // The C locale makes order and indexes the same on every machine, whatever its C library.
                sql.sql("CREATE DATABASE \"" + database + "\" TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'")
                        .update();
            }
        }
    }

    private Set<String> applied(JdbcClient sql) {
        String log = schema + ".databasechangelog";
        boolean exists = sql.sql("SELECT to_regclass(?) IS NOT NULL")
                .param(log)
                .query(Boolean.class)
                .single();
        return exists ? sql.sql("SELECT id FROM " + log).query(String.class).set() : Set.of();
    }

    private void runLiquibase(Connection connection, int count) throws SQLException {
        Map<String, Object> scope = Map.of(
                "liquibase.analytics.enabled",
                false,
                "liquibase.showBanner",
                false,
                Scope.Attr.ui.name(),
                new LoggerUIService());
        synchronized (LIQUIBASE) {
            try {
                Scope.child(scope, () -> {
                    Database database = DatabaseFactory.getInstance()
                            .findCorrectDatabaseImplementation(new JdbcConnection(connection));
                    database.setDefaultSchemaName(schema);
                    try (Liquibase liquibase = new Liquibase(
                            changelog, new ClassLoaderResourceAccessor(Migrations.class.getClassLoader()), database)) {
                        liquibase.setShowSummary(UpdateSummaryEnum.OFF);
                        liquibase.update(count, "");
                    }
                });
            } catch (Exception e) {
                throw new SQLException("Migrating the schema " + schema + " failed: " + e.getMessage(), e);
            }
        }
    }

    private static JdbcClient clientOf(Connection connection) {
        return JdbcClient.create(new SingleConnectionDataSource(connection, true));
    }
}
