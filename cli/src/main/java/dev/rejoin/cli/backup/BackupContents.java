package dev.rejoin.cli.backup;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.game.ImportedGames;
import dev.rejoin.contracts.game.ImportsFile;
import dev.rejoin.platform.BuildVersion;
import dev.rejoin.platform.catalogue.GamesFolder;
import dev.rejoin.platform.catalogue.LastGoodFiles;
import dev.rejoin.platform.db.PostgresServer;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What goes into a backup.
 *
 * @param stored the ids of the games that have a database
 * @param wanted the ids of the games, or none for all
 */
record BackupContents(PostgresServer postgres, Set<String> stored, LastGoodFiles.Served served, Set<String> wanted) {
    /** The databases come first, as a wrong place is worse news than a mistake in a game file. */
    static BackupContents find(PostgresServer postgres, Supplier<LastGoodFiles.Served> files, Set<String> wanted)
            throws SQLException {
        return new BackupContents(postgres, storedGames(postgres), files.get(), wanted);
    }

    ImportedGames imports() {
        return wanted.isEmpty() ? served.imports() : served.imports().only(wanted);
    }

    /** Gives the manifest with which to finish the archive. */
    BackupManifest writeTo(ArchiveWriter archive, Instant start) throws SQLException, IOException {
        List<BackupManifest.SavedGame> games = save(archive);
        ImportedGames imports = imports();
        return new BackupManifest(
                BackupManifest.FORMAT,
                BuildVersion.version(),
                start,
                games,
                imports.equals(ImportedGames.NONE) ? null : archive.add(ImportsFile.NAME, ImportsFile.format(imports)));
    }

    private List<BackupManifest.SavedGame> save(ArchiveWriter archive) throws SQLException, IOException {
        Map<String, GamesFolder.ServedFile> files = served.files();
        Set<String> all = new TreeSet<>(stored);
        all.addAll(files.keySet());
        for (String id : wanted) {
            if (!all.contains(id) && served.imports().byId(id).isEmpty()) {
                throw new CommandException(
                        "There is no game %s. There are: %s.".formatted(InputChecks.quote(id), String.join(", ", all)));
            }
        }
        List<BackupManifest.SavedGame> games = new ArrayList<>();
        all.removeIf(id -> !wanted.isEmpty() && !wanted.contains(id));
        for (String id : all) {
            GamesFolder.ServedFile gameFile = files.get(id);
            games.add(new BackupManifest.SavedGame(
                    id,
                    gameFile == null ? null : archive.add(id + "/game.yaml", gameFile.content()),
                    stored.contains(id) ? DatabaseDump.save(postgres, id, archive) : List.of()));
        }
        return games;
    }

    /** The blank database shows that Rejoin runs here, even if no game has stored anything. */
    private static Set<String> storedGames(PostgresServer postgres) throws SQLException {
        String prefix = postgres.databaseOf("");
        try (DatabaseConnection home = new DatabaseConnection(postgres, postgres.homeDatabase())) {
            boolean homeIsAGame = !home.schemas().isEmpty();
            List<String> ids =
                    home.texts("SELECT datname FROM pg_database WHERE starts_with(datname, ?)", prefix).stream()
                            .filter(name -> homeIsAGame || !name.equals(postgres.homeDatabase()))
                            .map(name -> name.substring(prefix.length()))
                            .toList();
            Set<String> games = ids.stream().filter(GameFileReader::isId).collect(Collectors.toSet());
            // Game files alone would look like a good backup until the day that it is needed.
            if (games.isEmpty() && !ids.contains(PostgresServer.BLANK)) {
                throw new CommandException("This PostgreSQL has no game's database (" + postgres.databaseOf("*")
                        + "). Check --data, --db and rejoin.db.prefix.");
            }
            return games;
        }
    }
}
