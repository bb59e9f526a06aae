package dev.rejoin.cli.backup;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.serve.ServeSettings;
import dev.rejoin.platform.db.ConnectionBudget;
import dev.rejoin.platform.db.DatabaseProperties;
import dev.rejoin.platform.db.Migrations;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A deployment on the tests' PostgreSQL that nothing serves. */
final class StoredDeployment {
    final Map<String, String> settings = new HashMap<>();
    final PostgresServer postgres;
    final Path data;
    final Path games;

    StoredDeployment(Path folder) {
        TestPostgres.settings().forEach((name, value) -> settings.put(name, value.toString()));
        postgres = new PostgresServer(ServeSettings.bind(settings, DatabaseProperties.class));
        data = folder.resolve(postgres.databaseOf("data"));
        games = data.resolve("games");
    }

    Deployment.Outcome run(String command, Path file, String... more) {
        List<String> arguments = new ArrayList<>(List.of(command, file.toString(), "--data", data.toString()));
        settings.forEach((name, value) -> arguments.addAll(List.of("--set", name + "=" + value)));
        arguments.addAll(List.of(more));
        return Deployment.run(arguments.toArray(String[]::new));
    }

    /** Creates the game's database, with so many of the changesets of {@code db/museum.sql}. */
    void create(String game, int changesets) throws SQLException {
        try (ConnectionBudget connections = new ConnectionBudget(postgres, new ManualTime())) {
            Migrations.createIfMissing(connections, postgres.databaseOf(game));
            new Migrations(connections, "museum").applyFirst(changesets, postgres.databaseOf(game));
        }
    }

    void execute(String game, String sql) throws SQLException {
        try (DatabaseConnection database = new DatabaseConnection(postgres, postgres.databaseOf(game))) {
            database.execute(sql);
        }
    }

    List<String> texts(String game, String query) throws SQLException {
        try (DatabaseConnection database = new DatabaseConnection(postgres, postgres.databaseOf(game))) {
            return database.texts(query);
        }
    }

    /** Each database with its identity, and each file with its content. */
    List<String> state() throws SQLException, IOException {
        try (DatabaseConnection home = new DatabaseConnection(postgres, postgres.homeDatabase())) {
            List<String> state = home.texts(
                    "SELECT datname || ' ' || oid FROM pg_database WHERE starts_with(datname, ?) ORDER BY 1",
                    postgres.databaseOf(""));
            if (Files.exists(games)) {
                try (Stream<Path> files = Files.list(games)) {
                    for (Path file : files.sorted().toList()) {
                        state.add(file + Files.readString(file));
                    }
                }
            }
            return state;
        }
    }
}
