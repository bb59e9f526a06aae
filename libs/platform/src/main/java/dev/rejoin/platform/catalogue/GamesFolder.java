package dev.rejoin.platform.catalogue;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameFileException;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.game.ImportsFile;
import dev.rejoin.platform.catalogue.FileCache.Parsed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the catalogue in step with a folder of game files and imported games. A file with a mistake is reported and
 * changes nothing: its game goes on as it was last read. The folder is polled, because change notices miss mounted
 * volumes.
 */
public final class GamesFolder {
    public static final Duration SCAN_PERIOD = Duration.ofSeconds(1);

    /** Editors save by deleting a file and writing it again, so a game outlasts a short absence. */
    static final int SCANS_BEFORE_REMOVAL = 5;

    private static final Pattern GAME_FILE = Pattern.compile("(?i)[^.#~].*\\.ya?ml");

    private static final Logger log = LoggerFactory.getLogger(GamesFolder.class);

    private final Logger news;
    private final Path folder;
    private final GameCatalogue catalogue;
    private final Map<String, Source> sources = new HashMap<>();
    private final FileCache<Game> parsed = new FileCache<>(GameFileReader::bytesOf, GameFileReader::parse);
    private final ServedImports imports;

    /** The file that a running game came from, as it was then, and for how many scans it has been missing. */
    private record Source(Path file, Parsed<Game> content, int missed) {}

    /** A game's file, and what was in it when it last had no mistake. */
    @SuppressWarnings("ArrayRecordComponent")
    public record ServedFile(Path path, byte[] content) {}

    public GamesFolder(Path folder, GameCatalogue catalogue) {
        this(folder, catalogue, log);
    }

    /** @param news told of the games that come and go */
    GamesFolder(Path folder, GameCatalogue catalogue, Logger news) {
        this.news = news;
        this.folder = folder;
        this.catalogue = catalogue;
        this.imports = new ServedImports(folder, catalogue, news);
    }

    /** Reads a folder once into the catalogue, and gives its mistakes without logging them. */
    public static List<String> check(Path folder, GameCatalogue catalogue) {
        return new GamesFolder(folder, catalogue).readAll();
    }

    /** The files of a folder that have no mistake, in the order of their games' ids. */
    public static List<Path> goodFiles(Path folder) {
        GamesFolder games = new GamesFolder(folder, new GameCatalogue());
        games.readAll();
        return games.servedFiles().values().stream().map(ServedFile::path).toList();
    }

    /** By the game's id. */
    synchronized Map<String, ServedFile> servedFiles() {
        Map<String, ServedFile> files = new TreeMap<>();
        sources.forEach((id, source) ->
                files.put(id, new ServedFile(source.file(), source.content().bytes())));
        return files;
    }

    synchronized Optional<ServedFile> servedImports() {
        return imports.servedFile();
    }

    /** Goes on from the files, by their names, that were served before a restart, and gives today's mistakes. */
    synchronized List<String> resume(Map<String, byte[]> lastGood) {
        lastGood.forEach((name, bytes) -> {
            Path file = folder.resolve(name);
            if (!ImportsFile.hasItsName(file)) {
                useLastGood(file, () -> reinstate(file, parsed.parse(file, bytes)));
            }
        });
        // A name that has moved from one file to another may be free only at the second reading.
        readAll();
        List<String> found = readAll();
        byte[] lastImports = lastGood.get(ImportsFile.NAME);
        if (lastImports != null) {
            useLastGood(folder.resolve(ImportsFile.NAME), () -> imports.fallBackOn(lastImports));
        }
        return found;
    }

    private void useLastGood(Path file, Runnable use) {
        if (Files.isRegularFile(file) || !Files.isDirectory(folder)) {
            try {
                use.run();
            } catch (GameFileException e) {
                log.warn("This version cannot read the last good copy of {}", e.getMessage());
            }
        }
    }

    public synchronized void scan() {
        List<String> found = readAll();
        found.stream()
                .filter(mistake -> !catalogue.mistakes().contains(mistake))
                .forEach(mistake -> log.warn("Game file ignored: {}", mistake));
        catalogue.setMistakes(List.copyOf(found));
    }

    private List<String> readAll() {
        List<String> found = new ArrayList<>();
        try {
            Map<Path, BasicFileAttributes> files = listFiles(folder);
            parsed.retain(files.keySet());
            files.forEach((file, attributes) -> {
                try {
                    if (ImportsFile.hasItsName(file)) {
                        imports.read(attributes);
                    } else {
                        serve(file, parsed.get(file, attributes), files.keySet());
                    }
                } catch (GameFileException e) {
                    found.add(e.getMessage());
                }
            });
            removeMissing(files.keySet());
        } catch (IOException | UncheckedIOException e) {
            found.add(folder + ": the games folder cannot be read ("
                    + e.getClass().getSimpleName() + ").");
        }
        return found;
    }

    /**
     * Oldest first, so that a copy of a file never takes the original's id. The imports come last, so that a game that
     * has a file is never served without it.
     */
    private static Map<Path, BasicFileAttributes> listFiles(Path folder) throws IOException {
        Map<Path, BasicFileAttributes> ordered = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            files.filter(file -> ImportsFile.hasItsName(file)
                            || GAME_FILE.matcher(file.getFileName().toString()).matches())
                    .flatMap(file -> attributesOf(file).map(attributes -> Map.entry(file, attributes)).stream())
                    .sorted(Comparator.comparing((Map.Entry<Path, BasicFileAttributes> file) ->
                                    ImportsFile.hasItsName(file.getKey()))
                            .thenComparing(
                                    file -> file.getValue().lastModifiedTime().toMillis())
                            .thenComparing(Map.Entry.comparingByKey()))
                    .forEachOrdered(file -> ordered.put(file.getKey(), file.getValue()));
        }
        return ordered;
    }

    /** Empty for a folder, a broken link, and a file that has just gone. */
    private static Optional<BasicFileAttributes> attributesOf(Path file) {
        try {
            return Optional.of(Files.readAttributes(file, BasicFileAttributes.class))
                    .filter(BasicFileAttributes::isRegularFile);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** If the last good files could not be had at first, a game that they contradict may be running by now. */
    private void reinstate(Path file, Parsed<Game> content) {
        Game game = content.value();
        boolean clashes = catalogue.clashWith(game).isPresent();
        Map.copyOf(sources).forEach((id, other) -> {
            if (!id.equals(game.id())
                    && (other.file().equals(file)
                            || (clashes
                                    && game.clashWith(other.content().value()).isPresent()))) {
                sources.remove(id);
                catalogue.remove(id);
            }
        });
        put(file, content);
    }

    private void serve(Path file, Parsed<Game> content, Set<Path> files) {
        Game game = content.value();
        Source source = sources.get(game.id());
        if (source != null && source.file().equals(file)) {
            if (Arrays.equals(source.content().bytes(), content.bytes())) {
                return;
            }
        } else if (source != null) {
            if (files.contains(source.file())) {
                throw new GameFileException(
                        file.toString(),
                        "the id '%s' is taken by %s."
                                .formatted(game.id(), source.file().getFileName()));
            }
            if (source.missed() + 1 < SCANS_BEFORE_REMOVAL) {
                // The game's own file may be in the middle of a save, so another takes over only at the last moment.
                return;
            }
        }
        sources.forEach((id, other) -> {
            if (other.file().equals(file) && !id.equals(game.id())) {
                throw new GameFileException(
                        file.toString(),
                        "the running game '%s' cannot become '%s', as the id names its database. Give a new game a file of its own."
                                .formatted(id, game.id()));
            }
        });
        catalogue.clashWith(game).ifPresent(clash -> {
            throw new GameFileException(file.toString(), clash);
        });
        put(file, content);
    }

    private void put(Path file, Parsed<Game> content) {
        Game game = content.value();
        Source before = sources.put(game.id(), new Source(file, content, 0));
        if (before == null || !before.content().value().equals(game)) {
            catalogue.put(game);
            news.info("Serving the game {} from {}", game.id(), file.getFileName());
        }
    }

    private void removeMissing(Set<Path> files) {
        if (!files.contains(folder.resolve(ImportsFile.NAME))) {
            imports.missing();
        }
        sources.replaceAll((id, source) ->
                new Source(source.file(), source.content(), files.contains(source.file()) ? 0 : source.missed() + 1));
        for (Map.Entry<String, Source> entry : Map.copyOf(sources).entrySet()) {
            if (entry.getValue().missed() >= SCANS_BEFORE_REMOVAL) {
                sources.remove(entry.getKey());
                catalogue.remove(entry.getKey());
                news.info("No longer serving the game {}, as its file is gone. Its database is kept.", entry.getKey());
            }
        }
    }
}
