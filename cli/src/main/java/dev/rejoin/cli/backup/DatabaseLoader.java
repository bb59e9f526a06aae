package dev.rejoin.cli.backup;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.platform.db.ConnectionBudget;
import dev.rejoin.platform.db.Migrations;
import dev.rejoin.platform.db.PostgresServer;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Fills an empty database with a saved game. The schema comes from this version's changelogs, and a name from the
 * backup gets into a statement only if the catalogue has it, so a backup supplies rows and never SQL.
 */
final class DatabaseLoader {
    /** Without foreign keys, tables load in any order, even those that refer to each other. Adding them back checks them. */
    private static final String FOREIGN_KEYS =
            " FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 ORDER BY oid";

    /** Outside Spring, Liquibase tells the console of every step. Held here, as a logger's level is collected with it. */
    private static final Logger LIQUIBASE_LOG = Logger.getLogger("liquibase");

    private final PostgresServer postgres;
    private final ArchiveReader archive;
    private final Consumer<String> warnings;

    DatabaseLoader(PostgresServer postgres, ArchiveReader archive, Consumer<String> warnings) {
        this.postgres = postgres;
        this.archive = archive;
        this.warnings = warnings;
        LIQUIBASE_LOG.setLevel(Level.WARNING);
    }

    void load(BackupManifest.SavedGame game, String target) throws SQLException, IOException {
        migrate(game, target, BackupManifest.Schema::changesets);
        try (DatabaseConnection database = new DatabaseConnection(postgres, target)) {
            database.begin("READ WRITE");
            List<String> keys = database.texts(
                    "SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))"
                            + FOREIGN_KEYS);
            for (String drop : database.texts(
                    "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname)" + FOREIGN_KEYS)) {
                database.execute(drop);
            }
            for (BackupManifest.Schema schema : game.schemas()) {
                loadSchema(database, game.id(), schema);
            }
            for (String key : keys) {
                database.execute(key);
            }
            database.execute("COMMIT");
        }
        // The services would do this too, but here a failure still changes nothing.
        migrate(game, target, schema -> Migrations.changesetsOf(schema.name()));
    }

    private void migrate(
            BackupManifest.SavedGame game, String target, Function<BackupManifest.Schema, List<String>> changesets)
            throws SQLException {
        try (ConnectionBudget connections = new ConnectionBudget(postgres, Clock.systemUTC())) {
            for (BackupManifest.Schema schema : game.schemas()) {
                new Migrations(connections, schema.name())
                        .applyFirst(changesets.apply(schema).size(), target);
            }
        }
    }

    private void loadSchema(DatabaseConnection database, String game, BackupManifest.Schema schema)
            throws SQLException, IOException {
        List<String> tables = database.tables(schema.name());
        for (String table : tables) {
            List<BackupManifest.Table> saved = schema.tables().stream()
                    .filter(candidate -> candidate.name().equals(table))
                    .toList();
            if (saved.size() != 1) {
                throw archive.damaged(
                        "it does not have the table %s.%s of %s exactly once".formatted(schema.name(), table, game));
            }
            loadTable(database, game, schema.name(), saved.get(0));
        }
        // Someone's scratch table must not make a whole backup useless.
        schema.tables().stream()
                .filter(table -> !tables.contains(table.name()))
                .forEach(table ->
                        warnings.accept("The table %s in the schema %s of %s is not one of Rejoin's, and is left out."
                                .formatted(InputChecks.quote(table.name()), schema.name(), game)));
        for (String sequence : database.sequences(schema.name())) {
            Long value = schema.sequences().get(sequence);
            if (value != null) {
                database.texts(
                        "SELECT setval(?::regclass, ?::bigint)",
                        DatabaseConnection.quote(schema.name(), sequence),
                        value.toString());
            }
        }
    }

    private void loadTable(DatabaseConnection database, String game, String schema, BackupManifest.Table table)
            throws SQLException, IOException {
        String title = "the table %s.%s of %s".formatted(schema, table.name(), game);
        List<String> columns = database.columns(schema, table.name());
        if (!columns.stream()
                .sorted()
                .toList()
                .equals(table.columns().stream().sorted().toList())) {
            throw archive.damaged(title + " should have the columns " + String.join(", ", columns));
        }
        String name = DatabaseConnection.quote(schema, table.name());
        // A changeset may have put rows in, and what a trigger did is in the backup already.
        database.execute("TRUNCATE " + name + "; ALTER TABLE " + name + " DISABLE TRIGGER USER");
        try (InputStream data = archive.open(table.data())) {
            long rows = database.copier()
                    .copyIn(
                            "COPY " + DatabaseConnection.copyTarget(schema, table.name(), table.columns())
                                    + " FROM STDIN",
                            data);
            if (rows != table.rows()) {
                throw archive.damaged("%s has %d rows, not %d".formatted(title, rows, table.rows()));
            }
        }
        database.execute("ALTER TABLE " + name + " ENABLE TRIGGER USER; ANALYZE " + name);
    }
}
