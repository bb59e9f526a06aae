package dev.rejoin.cli.backup;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.game.ImportedGames;
import dev.rejoin.contracts.game.ImportsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Game files that wait in the games folder, under names that no service reads, until their databases are in place. */
final class StagedGameFiles implements AutoCloseable {
    private final Path folder;
    private final Map<Path, byte[]> contents = new LinkedHashMap<>();
    private boolean createdFolder;

    /** Only decides what would be written. */
    StagedGameFiles(
            StorageOptions storageOptions,
            ArchiveReader archive,
            List<BackupManifest.SavedGame> games,
            ImportedGames imports,
            boolean replace)
            throws IOException {
        this.folder = storageOptions.gamesFolder();
        Map<String, Path> present = new HashMap<>();
        storageOptions.gameFiles(mistake -> {}).files().forEach((id, served) -> present.put(id, served.path()));
        for (BackupManifest.SavedGame game : games) {
            if (game.file() == null) {
                continue;
            }
            byte[] content = archive.read(game.file().entry());
            Path file = present.getOrDefault(game.id(), folder.resolve(game.id() + ".yaml"));
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                if (!Files.isRegularFile(file) || (!present.containsKey(game.id()) && present.containsValue(file))) {
                    throw new CommandException(
                            "%s is in the way of the game file of %s. Rename it. Nothing was changed."
                                    .formatted(file, game.id()));
                }
                if (Arrays.equals(Files.readAllBytes(file), content)) {
                    continue;
                }
                if (!replace) {
                    throw new CommandException(
                            "%s differs from the backup's. --replace overwrites it, and --skip-game-files keeps it. Nothing was changed."
                                    .formatted(file));
                }
            }
            contents.put(file, content);
        }
        Path importsFile = folder.resolve(ImportsFile.NAME);
        new RestoredImports(importsFile, replace)
                .contentWith(imports)
                .ifPresent(content -> contents.put(importsFile, content));
    }

    void write() throws IOException {
        if (!contents.isEmpty() && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            createdFolder = true;
        }
        for (Map.Entry<Path, byte[]> file : contents.entrySet()) {
            Files.deleteIfExists(draftOf(file.getKey()));
            Files.write(
                    draftOf(file.getKey()), file.getValue(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        }
    }

    void publish() {
        try {
            for (Path file : contents.keySet()) {
                Files.move(draftOf(file), file, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw CommandException.of("put the game files in place, though the databases are restored", e);
        } finally {
            createdFolder = false;
        }
    }

    @Override
    public void close() throws IOException {
        for (Path file : contents.keySet()) {
            Files.deleteIfExists(draftOf(file));
        }
        if (createdFolder) {
            Files.delete(folder);
        }
    }

    private Path draftOf(Path file) {
        return folder.resolve("." + file.getFileName() + ".restoring");
    }
}
