package dev.rejoin.cli.backup;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** Writes a backup under another name, and gives it its own only once it is whole and on the disk. */
final class ArchiveWriter implements AutoCloseable {
    private final Path file;
    private final Path folder;
    private final Path draft;
    private final FileChannel channel;
    private final ZipOutputStream zip;
    private final MessageDigest digest = DigestUtils.getSha256Digest();

    ArchiveWriter(Path file) throws IOException {
        this(file, ".rejoin-backup-", 0);
    }

    /** @param spareBytes writing fails once the disk has less than this left */
    ArchiveWriter(Path file, String draftPrefix, long spareBytes) throws IOException {
        this.file = file;
        this.folder = requireNonNull(file.toAbsolutePath().getParent());
        // A temporary file is its owner's alone from the start.
        this.draft = Files.createTempFile(folder, draftPrefix, ".part");
        draft.toFile().deleteOnExit();
        this.channel = FileChannel.open(draft, StandardOpenOption.WRITE);
        this.zip = new ZipOutputStream(new BufferedOutputStream(
                new SpaceGuard(Channels.newOutputStream(channel), folder, spareBytes), 1 << 16));
        // Players are waiting for the same processor.
        zip.setLevel(Deflater.BEST_SPEED);
    }

    /** Starts an entry, which {@link #end} ends. Do not close the stream. */
    OutputStream begin(String entry) throws IOException {
        zip.putNextEntry(new ZipEntry(entry));
        return new BufferedOutputStream(new DigestOutputStream(zip, digest), 1 << 16);
    }

    BackupManifest.Part end(String entry, OutputStream content) throws IOException {
        content.flush();
        zip.closeEntry();
        return new BackupManifest.Part(entry, HexFormat.of().formatHex(digest.digest()));
    }

    BackupManifest.Part add(String entry, byte[] bytes) throws IOException {
        OutputStream content = begin(entry);
        content.write(bytes);
        return end(entry, content);
    }

    void finish(BackupManifest manifest, boolean replace) throws IOException {
        add(BackupManifest.ENTRY, Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
        zip.finish();
        zip.flush();
        channel.force(true);
        zip.close();
        if (replace) {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(draft, file);
        }
        // The new name is on the disk only once the folder is. Windows cannot open a folder.
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel names = FileChannel.open(folder)) {
                names.force(true);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(draft);
        }
    }
}
