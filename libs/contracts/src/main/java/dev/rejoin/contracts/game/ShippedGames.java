package dev.rejoin.contracts.game;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The built-in games that are served unless the operator says otherwise. */
public final class ShippedGames {
    private ShippedGames() {}

    /** Each file's bytes by its name. */
    public static Map<String, byte[]> files() {
        return filesIn("");
    }

    static Map<String, byte[]> filesIn(String folder) {
        try {
            Map<String, byte[]> files = new TreeMap<>();
            for (Resource file : new PathMatchingResourcePatternResolver(ShippedGames.class.getClassLoader())
                    .getResources("classpath*:rejoin/games/" + folder + "*.yaml")) {
                files.put(requireNonNull(file.getFilename()), file.getContentAsByteArray());
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static GameCatalogue catalogue() {
        GameCatalogue catalogue = new GameCatalogue();
        files().forEach((name, bytes) -> catalogue.put(GameFileReader.parse(name, bytes)));
        return catalogue;
    }
}
