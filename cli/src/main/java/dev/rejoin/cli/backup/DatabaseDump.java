package dev.rejoin.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.db.Migrations;
import dev.rejoin.platform.db.PostgresServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Copies a game's database as it is at one moment. Players' reads and writes do not wait for it. */
final class DatabaseDump {
    private DatabaseDump() {}

    static List<BackupManifest.Schema> save(PostgresServer postgres, String game, ArchiveWriter archive)
            throws SQLException, IOException {
        try (DatabaseConnection database = new DatabaseConnection(postgres, postgres.databaseOf(game))) {
            try (DatabaseConnection lock = new DatabaseConnection(postgres, postgres.databaseOf(game))) {
                freeze(database, lock);
            }
            List<BackupManifest.Schema> schemas = new ArrayList<>();
            for (String schema : database.schemas()) {
                List<String> changesets = database.changesets(schema);
                if (!changesets.isEmpty()) {
                    schemas.add(new BackupManifest.Schema(
                            schema, changesets, tables(database, game, schema, archive), sequences(database, schema)));
                }
            }
            return schemas;
        }
    }

    /** A table that a migration rewrites looks empty to an older snapshot, so migrations must be over or wait. */
    private static void freeze(DatabaseConnection database, DatabaseConnection lock) throws SQLException {
        lock.begin("READ ONLY");
        Set<String> schemas = new TreeSet<>(lock.schemas());
        Stream.of(App.values()).map(App::id).forEach(schemas::add);
        for (String schema : schemas) {
            lock.texts("SELECT pg_advisory_xact_lock_shared(hashtext(?))", Migrations.lockOf(schema));
        }
        database.begin("ISOLATION LEVEL REPEATABLE READ READ ONLY");
        for (String schema : database.schemas()) {
            for (String table : database.tables(schema)) {
                database.execute("LOCK TABLE " + DatabaseConnection.quote(schema, table) + " IN ACCESS SHARE MODE");
            }
        }
        // The tables' locks do from here on.
        lock.execute("COMMIT");
    }

    private static List<BackupManifest.Table> tables(
            DatabaseConnection database, String game, String schema, ArchiveWriter archive)
            throws SQLException, IOException {
        List<BackupManifest.Table> tables = new ArrayList<>();
        for (String table : database.tables(schema)) {
            List<String> columns = database.columns(schema, table);
            String entry = game + "/" + URLEncoder.encode(schema + "." + table, UTF_8) + ".tsv";
            OutputStream content = archive.begin(entry);
            long rows = database.copier()
                    .copyOut("COPY " + DatabaseConnection.copyTarget(schema, table, columns) + " TO STDOUT", content);
            tables.add(new BackupManifest.Table(table, columns, rows, archive.end(entry, content)));
        }
        return tables;
    }

    /** Sequences ignore snapshots. They only grow, so what is read now is past every id that was saved. */
    private static Map<String, Long> sequences(DatabaseConnection database, String schema) throws SQLException {
        Map<String, Long> values = new TreeMap<>();
        for (String sequence : database.sequences(schema)) {
            for (String value : database.texts(
                    "SELECT last_value FROM " + DatabaseConnection.quote(schema, sequence) + " WHERE is_called")) {
                values.put(sequence, Long.parseLong(value));
            }
        }
        return values;
    }
}
