package dev.rejoin.platform.restart;

import dev.rejoin.platform.file.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** A subfolder for each area, which one process writes. After a crash a file is as it was or whole. */
public record FolderRestartStore(Path root) implements RestartStore {
    @Override
    public Map<String, byte[]> list(String area) {
        Map<String, byte[]> contents = new TreeMap<>();
        if (!Files.isDirectory(root.resolve(area))) {
            return contents;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(root.resolve(area), "[!.]*")) {
            for (Path file : files) {
                contents.put(file.getFileName().toString(), Files.readAllBytes(file));
            }
            return contents;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void put(String area, String name, byte[] content) {
        try {
            PrivateFiles.write(Files.createDirectories(root.resolve(area)).resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean remove(String area, String name) {
        try {
            return Files.deleteIfExists(root.resolve(area).resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void onLoss(String area, Runnable listener) {}
}
