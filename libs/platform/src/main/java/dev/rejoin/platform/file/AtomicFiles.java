package dev.rejoin.platform.file;

import dev.rejoin.contracts.api.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;

/** Writes a hidden draft beside a file and renames it, so that after a crash the file is as it was or whole. */
public final class AtomicFiles {
    private AtomicFiles() {}

    public static void write(Path file, byte[] content, FileAttribute<?>... attributes) throws IOException {
        Path draft = Files.createFile(file.resolveSibling(".new" + Ids.random()), attributes);
        try {
            Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
