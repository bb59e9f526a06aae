package dev.rejoin.platform.catalogue;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.GameFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a file again only if it may have changed, and parses it again only if it has. */
final class FileCache<T> {
    /** Some file systems count in steps of two seconds, within which a second edit leaves the time as it was. */
    private static final Duration COARSEST_TIME = Duration.ofSeconds(3);

    private final Function<Path, byte[]> reader;
    private final BiFunction<String, byte[], T> parser;
    private final Map<Path, Entry<T>> entries = new HashMap<>();

    /** A file's content, which had no mistake, and what it says. */
    @SuppressWarnings("ArrayRecordComponent")
    record Parsed<V>(byte[] bytes, V value) {}

    private record Stamp(
            FileTime modified, long size, @Nullable Object inode) {}

    /** @param stamp null if the file was too fresh for its stamp to prove anything */
    @SuppressWarnings("ArrayRecordComponent")
    private record Entry<V>(
            @Nullable Stamp stamp,
            byte[] bytes,
            @Nullable Parsed<V> parsed,
            @Nullable GameFileException mistake) {}

    FileCache(Function<Path, byte[]> reader, BiFunction<String, byte[], T> parser) {
        this.reader = reader;
        this.parser = parser;
    }

    /** Gives the same object, or throws the same mistake, for as long as the content is the same. */
    Parsed<T> get(Path file, BasicFileAttributes attributes) {
        Stamp stamp = new Stamp(attributes.lastModifiedTime(), attributes.size(), attributes.fileKey());
        Entry<T> entry = entries.get(file);
        if (entry == null || !stamp.equals(entry.stamp())) {
            boolean settled = System.currentTimeMillis() - stamp.modified().toMillis() > COARSEST_TIME.toMillis();
            entry = read(file, settled ? stamp : null, entry);
            entries.put(file, entry);
        }
        GameFileException mistake = entry.mistake();
        if (mistake != null) {
            throw mistake;
        }
        return requireNonNull(entry.parsed());
    }

    /** For content that is not in the file now. Nothing is remembered. */
    Parsed<T> parse(Path file, byte[] bytes) {
        return new Parsed<>(bytes, parser.apply(file.toString(), bytes));
    }

    void retain(Set<Path> files) {
        entries.keySet().retainAll(files);
    }

    private Entry<T> read(Path file, @Nullable Stamp stamp, @Nullable Entry<T> last) {
        byte[] bytes = reader.apply(file);
        if (last != null && Arrays.equals(last.bytes(), bytes)) {
            return new Entry<>(stamp, last.bytes(), last.parsed(), last.mistake());
        }
        try {
            return new Entry<>(stamp, bytes, parse(file, bytes), null);
        } catch (GameFileException e) {
            return new Entry<>(stamp, bytes, null, e);
        }
    }
}
