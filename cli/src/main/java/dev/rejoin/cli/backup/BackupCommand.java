package dev.rejoin.cli.backup;

import dev.rejoin.cli.terminal.Failure;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.platform.Build;
import dev.rejoin.platform.PlatformConfiguration;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.db.Postgres;
import dev.rejoin.platform.game.GameFile;
import dev.rejoin.platform.game.GamesFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "backup", description = "Saves games to one file, while players are online.", sortOptions = false)
public final class BackupCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The backup to write. It is a ZIP file.")
    private Path file;

    @Option(names = "--game", paramLabel = "ID", description = "Only this game. May be repeated. Default: all.")
    private Set<String> wanted = new TreeSet<>();

    @Option(names = "--replace", description = "Overwrites FILE, once the new backup is whole.")
    private boolean replace;

    @Mixin
    private Site site = new Site();

    @Override
    public Integer call() {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Failure(file + " is not a regular file. Name the file to write, such as rejoin.zip.");
        }
        if (Files.exists(file) && !replace) {
            throw new Failure(file + " exists. Choose another name, or give --replace.");
        }
        site.requireExisting();
        try (Site open = site;
                ArchiveWriter archive = new ArchiveWriter(file)) {
            Instant start = PlatformConfiguration.systemClock().instant();
            List<Manifest.SavedGame> games = save(open.connect(), archive);
            archive.finish(new Manifest(Manifest.FORMAT, Build.version(), start, games), replace);
            games.forEach(game -> spec.commandLine().getOut().println(game.summary()));
            spec.commandLine().getOut().println("Saved to " + file + " (" + Files.size(file) + " bytes).");
            return 0;
        } catch (IOException e) {
            throw Failure.of("write the backup " + file, e);
        } catch (SQLException e) {
            throw new Failure("Cannot read the database, so no backup was written: " + e.getMessage(), e);
        }
    }

    private List<Manifest.SavedGame> save(Postgres postgres, ArchiveWriter archive) throws SQLException, IOException {
        Set<String> stored = storedGames(postgres);
        // Game files alone would look like a good backup until the day that it is needed.
        if (stored.isEmpty()) {
            throw new Failure("This PostgreSQL has no game's database (" + postgres.databaseOf("*")
                    + "). Check --data, --db and rejoin.db.prefix.");
        }
        Map<String, Path> files = GamesFolder.filesById(
                site.gamesFolder(),
                mistake -> spec.commandLine().getErr().println("Left out: " + Terminal.plain(mistake)));
        Set<String> all = new TreeSet<>(stored);
        all.addAll(files.keySet());
        for (String id : wanted) {
            if (!all.contains(id)) {
                throw new Failure(
                        "There is no game %s. There are: %s.".formatted(Input.quote(id), String.join(", ", all)));
            }
        }
        List<Manifest.SavedGame> games = new ArrayList<>();
        for (String id : wanted.isEmpty() ? all : wanted) {
            Path gameFile = files.get(id);
            games.add(new Manifest.SavedGame(
                    id,
                    gameFile == null ? null : archive.add(id + "/game.yaml", Files.readAllBytes(gameFile)),
                    stored.contains(id) ? Snapshot.save(postgres, id, archive) : List.of()));
        }
        return games;
    }

    private static Set<String> storedGames(Postgres postgres) throws SQLException {
        String prefix = postgres.databaseOf("");
        try (Database home = new Database(postgres, postgres.homeDatabase())) {
            boolean homeIsAGame = !home.schemas().isEmpty();
            return home.texts("SELECT datname FROM pg_database WHERE starts_with(datname, ?)", prefix).stream()
                    .filter(name -> homeIsAGame || !name.equals(postgres.homeDatabase()))
                    .map(name -> name.substring(prefix.length()))
                    .filter(GameFile::isId)
                    .collect(Collectors.toSet());
        }
    }
}
