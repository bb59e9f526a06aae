package dev.rejoin.platform.catalogue;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.ImportsFile;
import dev.rejoin.platform.catalogue.FileCache.Parsed;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Keeps the catalogue in step with a games folder's file of imported games. */
final class ServedImports {

    private final Path file;
    private final GameCatalogue catalogue;
    private final Logger news;
    private final FileCache<List<Game>> cache = new FileCache<>(
            ImportsFile::bytesOf,
            (name, bytes) -> ImportsFile.parse(name, bytes).served());
    private @Nullable Parsed<List<Game>> served;
    private int missed;

    ServedImports(Path folder, GameCatalogue catalogue, Logger news) {
        this.news = news;
        this.file = folder.resolve(ImportsFile.NAME);
        this.catalogue = catalogue;
    }

    Optional<GamesFolder.ServedFile> servedFile() {
        return Optional.ofNullable(served).map(content -> new GamesFolder.ServedFile(file, content.bytes()));
    }

    /** Throws the file's mistake, and then changes nothing. */
    void read(BasicFileAttributes attributes) {
        missed = 0;
        serve(cache.get(file, attributes));
    }

    /** The copy is parsed only if the file itself has not been read without a mistake. */
    void fallBackOn(byte[] lastGood) {
        if (served == null) {
            serve(cache.parse(file, lastGood));
        }
    }

    void missing() {
        if (served != null && ++missed >= GamesFolder.SCANS_BEFORE_REMOVAL) {
            served = null;
            catalogue.replaceImported(List.of());
            news.info(
                    "No longer serving the imported games, as {} is gone. Their databases are kept.", ImportsFile.NAME);
        }
    }

    private void serve(Parsed<List<Game>> content) {
        if (served == null || !Arrays.equals(served.bytes(), content.bytes())) {
            catalogue.replaceImported(content.value());
            news.info("Serving {} imported games from {}", content.value().size(), ImportsFile.NAME);
        }
        served = content;
    }
}
