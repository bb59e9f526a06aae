package dev.rejoin.cli.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.platform.file.PrivateFiles;
import dev.rejoin.profile.account.SealingKeys;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A backup's second file. It has the sealing keys, which must not lie in one file with the passwords that they open. */
final class KeyFile {
    private static final String HEADING = "# Rejoin's sealing keys, the newest first. Store them apart from backups.\n";
    private static final int MAX_BYTES = 64 * 1024;

    private final Path path;
    private final boolean named;

    KeyFile(@Nullable Path given, Path backup) {
        this.named = given != null;
        this.path = given != null ? given : backup.resolveSibling(backup.getFileName() + ".keys");
        if (path.toAbsolutePath().normalize().equals(backup.toAbsolutePath().normalize())) {
            throw new CommandException("--keys must name another file than the backup.");
        }
    }

    /** The newest first. It also reads the data folder's own file. */
    static List<String> keysIn(Path file) throws IOException {
        try {
            return SealingKeys.parse(textOf(file));
        } catch (IllegalArgumentException e) {
            throw new CommandException(file + " is not a file of sealing keys. Nothing was changed.", e);
        }
    }

    Path path() {
        return path;
    }

    /** A backup need not have this file, unless it was named. */
    List<String> read() throws IOException {
        return named || Files.exists(path) ? keysIn(path) : List.of();
    }

    /** False if the site has no keys. Those that the file has already stay in it, as older backups need them. */
    boolean save(String setting, Path dataFoldersFile) throws IOException {
        Set<String> keys = new LinkedHashSet<>(SealingKeys.parse(setting));
        if (Files.exists(dataFoldersFile)) {
            keys.addAll(keysIn(dataFoldersFile));
        }
        if (keys.isEmpty()) {
            return false;
        }
        if (Files.exists(path)) {
            if (!Files.isRegularFile(path) || !textOf(path).startsWith(HEADING.strip())) {
                throw new CommandException(
                        path + " exists, and is not a backup's key file. Choose another with --keys.");
            }
            keys.addAll(keysIn(path));
        }
        PrivateFiles.write(path, HEADING + String.join("\n", keys) + "\n");
        return true;
    }

    private static String textOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
            if (in.read() >= 0) {
                throw new CommandException(
                        file + " is not a file of sealing keys, which may have " + MAX_BYTES / 1024 + " KiB.");
            }
            return text;
        }
    }
}
