package dev.rejoin.cli.backup;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.contracts.game.ImportedGames;
import dev.rejoin.platform.db.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Restores games from a backup: all that are asked for, or none.",
        sortOptions = false)
public final class RestoreCommand extends Subcommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "The backup to read.")
    private Path file;

    @Option(
            names = "--game",
            converter = GameIdConverter.class,
            paramLabel = "ID",
            description = "Only this game. May be repeated. Default: all.")
    private Set<String> wanted = new TreeSet<>();

    @Option(names = "--replace", description = "Overwrites games that exist. Rejoin must be stopped for that.")
    private boolean replace;

    @Option(names = "--skip-game-files", description = "Restores the databases, and leaves the games folder alone.")
    private boolean skipGameFiles;

    @Option(names = "--check", description = "Only checks the file's checksums and version, and lists its games.")
    private boolean check;

    @Option(names = "--keys", paramLabel = "KEYS", description = "The sealing keys. Default: FILE.keys, if it exists.")
    private @Nullable Path keys;

    @Mixin
    private StorageOptions storageOptions = new StorageOptions();

    @Override
    public void run() {
        try (ArchiveReader archive = new ArchiveReader(file)) {
            BackupManifest manifest = archive.verify(wanted);
            ImportedGames imports = archive.imports(manifest, wanted);
            SealedPasswords passwords = new SealedPasswords(storageOptions, new KeyFile(keys, file));
            List<String> notes = check ? List.of() : restore(archive, manifest.games(), imports, passwords);
            manifest.summary(imports).forEach(this::print);
            Instant made = manifest.createdAt().truncatedTo(ChronoUnit.SECONDS);
            print("%s the backup that Rejoin %s made at %s."
                    .formatted(check ? "Checked" : "Restored", manifest.version(), made));
            notes.forEach(this::warn);
        } catch (IOException e) {
            throw CommandException.of("restore " + file, e);
        } catch (SQLException e) {
            throw new CommandException("Cannot restore " + file + ": " + e.getMessage(), e);
        }
    }

    /** Gives what the operator must be told. */
    private List<String> restore(
            ArchiveReader archive,
            List<BackupManifest.SavedGame> games,
            ImportedGames imports,
            SealedPasswords passwords)
            throws IOException, SQLException {
        try (StorageOptions open = storageOptions;
                StagedGameFiles files = new StagedGameFiles(
                        storageOptions,
                        archive,
                        skipGameFiles ? List.of() : games,
                        skipGameFiles ? ImportedGames.NONE : imports,
                        replace)) {
            PostgresServer postgres = open.connect();
            try (DatabaseSwap swap = new DatabaseSwap(postgres, this::warn)) {
                Set<String> replaced = toReplace(swap, games, imports);
                files.write();
                DatabaseLoader loader = new DatabaseLoader(postgres, archive, this::warn);
                for (BackupManifest.SavedGame game : games) {
                    if (game.schemas().isEmpty()) {
                        continue;
                    }
                    try {
                        String staged = swap.stage(game.id());
                        loader.load(game, staged);
                        passwords.count(postgres, game.id(), staged);
                    } catch (SQLException e) {
                        throw new CommandException(
                                "Cannot load " + game.id() + ", so nothing was changed: " + e.getMessage(), e);
                    }
                }
                List<String> notes = new ArrayList<>(passwords.installKeys());
                replaced.stream()
                        .filter(id -> games.stream().noneMatch(game -> game.id().equals(id)))
                        .forEach(id -> notes.add("The imported game " + id
                                + " had stored nothing when the backup was made, so its database was removed."));
                swap.commit(replaced);
                files.publish();
                return notes;
            }
        }
    }

    /** A game that had no database is turned back too. The manifest lists no such import. */
    private Set<String> toReplace(DatabaseSwap swap, List<BackupManifest.SavedGame> games, ImportedGames imports)
            throws SQLException {
        Set<String> ids = new TreeSet<>();
        games.forEach(game -> ids.add(game.id()));
        imports.games().forEach(game -> ids.add(game.id()));
        Set<String> existing = new TreeSet<>();
        for (String id : ids) {
            if (swap.exists(id)) {
                existing.add(id);
            }
        }
        if (!existing.isEmpty() && !replace) {
            throw new CommandException(
                    "There is a database for %s already. --replace overwrites it, and --game chooses other games. Nothing was changed."
                            .formatted(String.join(", ", existing)));
        }
        for (String game : existing) {
            if (storageOptions.isServed()) {
                throw new CommandException("Rejoin is running on this data folder. Stop it before you replace " + game
                        + ". Nothing was changed.");
            }
            swap.requireUnused(game);
        }
        return existing;
    }
}
