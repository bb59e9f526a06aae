package dev.rejoin.platform.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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

    public static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    /** After a crash the file is as it was or whole. */
    public static void write(Path file, byte[] content) throws IOException {
        AtomicFiles.write(file, content, permissions(file, "rw-------"));
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
