package dev.rejoin.cli.terminal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Files and folders that only their owner can read, from the moment that they exist. */
public final class PrivateFiles {
    private PrivateFiles() {}

    public static void createFolderIfMissing(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(requireNonNull(folder.toAbsolutePath().getParent()));
            Files.createDirectory(folder, permissions(folder, "rwx------"));
        }
    }

    /** After a crash the file is as it was or whole. */
    public static void write(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(
                requireNonNull(file.toAbsolutePath().getParent()), ".new", "", permissions(file, "rw-------"));
        try {
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
