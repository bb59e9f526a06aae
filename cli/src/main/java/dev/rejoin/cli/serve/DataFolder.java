package dev.rejoin.cli.serve;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.ShippedGames;
import dev.rejoin.platform.file.PrivateFiles;
import dev.rejoin.platform.restart.FolderRestartStore;
import dev.rejoin.platform.restart.RestartStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** Where an instance keeps everything. One process holds it at a time. */
public final class DataFolder implements AutoCloseable {
    public static final String ADMIN_TOKEN = "admin-token";
    public static final String ADMIN_URL = "admin-url";
    public static final String SEALING_KEYS = "sealing-keys";

    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    /** The lock is the system's, so it ends with the process, however that ends. */
    public static DataFolder open(Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        try {
            PrivateFiles.createFolderIfMissing(root);
            FileChannel lock = FileChannel.open(
                    root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                ByteBuffer holder = ByteBuffer.allocate(20);
                try (lock) {
                    lock.read(holder);
                }
                throw new CommandException(
                        "The data folder %s is in use by another rejoin (process %s). Stop that one, or choose another folder with --data."
                                .formatted(root, US_ASCII.decode(holder.flip())));
            }
            lock.truncate(0)
                    .write(US_ASCII.encode(Long.toString(ProcessHandle.current().pid())));
            return new DataFolder(root, lock);
        } catch (IOException e) {
            throw CommandException.of("use " + root + " as the data folder (--data)", e);
        }
    }

    /** Whether a rejoin holds the folder now. */
    public static boolean isInUse(Path folder) {
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.WRITE)) {
            return lock.tryLock() == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            throw CommandException.of("use " + folder + " as the data folder (--data)", e);
        }
    }

    public static RestartStore restartStoreIn(Path folder) {
        return new FolderRestartStore(folder.resolve("kept"));
    }

    public Path resolve(String name) {
        return root.resolve(name);
    }

    /** The secret in the file of that name, which is generated on first use. */
    public String secret(String name) {
        Path file = resolve(name);
        try {
            if (!Files.exists(file)) {
                PrivateFiles.write(file, Ids.secret() + "\n");
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw CommandException.of("keep a secret in " + file, e);
        }
    }

    void write(String name, String line) {
        try {
            PrivateFiles.write(resolve(name), line + "\n");
        } catch (IOException e) {
            throw CommandException.of("write " + resolve(name), e);
        }
    }

    Path games() {
        return gamesIn(root);
    }

    /** The games folder of a data folder. It starts with the shipped games, and is the operator's from then on. */
    public static Path gamesIn(Path root) {
        Path games = root.resolve("games");
        try {
            PrivateFiles.createFolderIfMissing(root);
            if (!Files.exists(games)) {
                Path draft = Files.createDirectories(root.resolve("games.new"));
                for (Map.Entry<String, byte[]> file : ShippedGames.files().entrySet()) {
                    Files.write(draft.resolve(file.getKey()), file.getValue());
                }
                Files.move(draft, games);
            }
            return games;
        } catch (IOException e) {
            throw CommandException.of("create " + games, e);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
