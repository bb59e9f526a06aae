package dev.rejoin.platform.game;

import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the {@code gamespy} section of a game file. */
final class GameSpySection {
    private static final int MAX_TITLES = 32;
    private static final Pattern GAMENAME = Pattern.compile("[A-Za-z0-9_]{1,32}");
    private static final Pattern KEY = Pattern.compile("[!-~]{1,32}");

    private GameSpySection() {}

    static GameSpyRules read(YamlValue value) {
        YamlValue.Fields section = value.fields("titles");
        return new GameSpyRules(GameFile.distinct(
                section.required("titles").items("a title", MAX_TITLES),
                GameSpySection::title,
                GameSpyRules.Title::gamename,
                "this title has the same gamename as the one"));
    }

    private static GameSpyRules.Title title(YamlValue value) {
        YamlValue.Fields title = value.fields("gamename", "key", "gameId", "productId");
        return new GameSpyRules.Title(
                title.required("gamename")
                        .matching(GAMENAME, "1 to 32 letters, digits and underscores")
                        .toLowerCase(Locale.ROOT),
                title.required("key").matching(KEY, "1 to 32 ASCII characters without spaces"),
                title.integer("gameId", 0, Integer.MAX_VALUE).orElse(null),
                title.integer("productId", 0, Integer.MAX_VALUE).orElse(null));
    }
}
