package dev.rejoin.contracts.game;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the {@code gamespy} section of a game file. */
final class GameSpySection {
    static final int MAX_TITLES = 32;
    private static final int MAX_FILES = 256;
    static final int MAX_OTHER_KEYS = 7;
    private static final int NICK_LENGTH = 30;
    static final Pattern GAMENAME = Pattern.compile("[A-Za-z0-9_:-]{1,32}");
    static final Pattern KEY = Pattern.compile("[!-~]{1,32}");

    /** Not one that Rejoin's own paths start with. */
    private static final Pattern WEB_FOLDER = Pattern.compile("(?i)(?!(g|v[0-9]+|motd|internal)$)[a-z0-9_-]{1,64}");

    private GameSpySection() {}

    /** Quirks are facts about a title, so an operator's older or shorter file does not lose those that are known. */
    static GameSpyRules read(YamlValue value, Function<String, Optional<GameSpyRules>> knownQuirks) {
        YamlValue.Fields section = value.fields(
                "titles", "hostnames", "motdBytes", "files", "hosts", "browsers", "chat", "profiles", "stats");
        List<GameSpyRules.Title> titles = GameFileReader.distinct(
                section.required("titles").items("a title", MAX_TITLES),
                title -> title(title, knownQuirks),
                GameSpyRules.Title::gamename,
                "this title has the same gamename as the one");
        GameSpyRules known = titles.stream()
                .flatMap(title -> knownQuirks.apply(title.gamename()).stream())
                .findFirst()
                .orElse(GameSpyRules.NONE);
        return new GameSpyRules(
                titles,
                GameFileReader.hostnames(section.list("hostnames", "a hostname", MAX_TITLES)),
                section.integer("motdBytes", 1, Integer.MAX_VALUE).orElse(null),
                section.optional("files").map(GameSpySection::files).orElse(known.files()),
                section.optional("hosts").map(HostQuirks::read).orElse(known.hosts()),
                section.optional("browsers").map(BrowserQuirks::read).orElse(known.browsers()),
                section.optional("chat").map(ChatQuirks::read).orElse(known.chat()),
                section.optional("profiles").map(ProfileQuirks::read).orElse(known.profiles()),
                section.optional("stats").map(StatsRules::read).orElse(StatsRules.NONE));
    }

    private static List<WebFile> files(YamlValue value) {
        return GameFileReader.distinct(
                value.items("a file", MAX_FILES),
                WebFile::read,
                file -> file.path().toLowerCase(Locale.ROOT),
                "this file has the same path as the one");
    }

    private static GameSpyRules.Title title(YamlValue value, Function<String, Optional<GameSpyRules>> knownQuirks) {
        YamlValue.Fields title =
                value.fields("gamename", "key", "otherKeys", "gameId", "productId", "webFolder", "fixedNick");
        String gamename = title.required("gamename")
                .matching(GAMENAME, "1 to 32 letters, digits, underscores, hyphens and colons")
                .toLowerCase(Locale.ROOT);
        return new GameSpyRules.Title(
                gamename,
                Stream.concat(
                                Stream.of(title.required("key")),
                                title.list("otherKeys", "a key", MAX_OTHER_KEYS).stream())
                        .map(key -> key.matching(KEY, "1 to 32 ASCII characters without spaces"))
                        .distinct()
                        .toList(),
                title.integer("gameId", 0, Integer.MAX_VALUE).orElse(null),
                title.integer("productId", 0, Integer.MAX_VALUE).orElse(null),
                title.optional("webFolder").map(GameSpySection::webFolder).orElse(null),
                title.name("fixedNick", NICK_LENGTH)
                        .or(() -> knownQuirks
                                .apply(gamename)
                                .flatMap(known -> known.title(gamename))
                                .map(GameSpyRules.Title::fixedNick))
                        .orElse(null));
    }

    private static String webFolder(YamlValue value) {
        return value.matching(WEB_FOLDER, "one folder's name without slashes, other than g, v1, motd and internal")
                .toLowerCase(Locale.ROOT);
    }
}
