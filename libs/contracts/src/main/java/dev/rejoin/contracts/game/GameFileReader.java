package dev.rejoin.contracts.game;

import dev.rejoin.contracts.api.InputChecks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a game file. The format is described in {@code docs/reference/game-file.md}. */
public final class GameFileReader {
    static final int MAX_BYTES = 256 * 1024;

    static final int NAME_LENGTH = 64;
    private static final int MOTD_LENGTH = 4096;
    private static final int MAX_ITEMS = 256;
    private static final int MAX_QUOTA = 1000;
    private static final Game.Quotas DEFAULT_QUOTAS = new Game.Quotas(200, 20);

    private static final Pattern ID = Pattern.compile("[a-z0-9]([a-z0-9-]{0,30}[a-z0-9])?");
    private static final String ID_RULE = "1 to 32 letters, digits and inner hyphens";
    private static final Pattern TYPED_ID = Pattern.compile(ID.pattern(), Pattern.CASE_INSENSITIVE);
    private static final Pattern AROUND_HOSTNAME = Pattern.compile("(?i)^https?://|(:[0-9]{1,5})?/?$");
    private static final Pattern HOSTNAME =
            Pattern.compile("(?=.{1,254}$)([A-Za-z0-9-]{1,63}\\.)*[A-Za-z0-9-]{1,63}\\.?");
    private static final Pattern SCRIPT = Pattern.compile("(?!0[xX]|-?[0-9]+$)[!-~]{1,64}");

    private GameFileReader() {}

    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    public static Game read(Path file) {
        return parse(file.toString(), bytesOf(file));
    }

    /** What is valid in a file but may not be what was meant, as {@code file:line: remark}. It must have no mistake. */
    public static List<String> remarks(Path file) {
        return YamlSyntax.textsCutByComments(file.toString(), FileText.decode(file.toString(), bytesOf(file)));
    }

    public static byte[] bytesOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_BYTES + 1);
        } catch (NoSuchFileException e) {
            throw new GameFileException(file.toString(), "there is no such file.");
        } catch (AccessDeniedException e) {
            throw new GameFileException(file.toString(), "permission to read it is denied.");
        } catch (IOException e) {
            throw new GameFileException(file.toString(), "it cannot be read: " + e.getMessage());
        }
    }

    /** Throws a {@link GameFileException} for the first mistake. */
    public static Game parse(String file, byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new GameFileException(file, "a game file may have " + MAX_BYTES / 1024 + " KiB.");
        }
        String text = FileText.decode(file, bytes);
        try {
            return game(file, text);
        } catch (GameFileException e) {
            throw OddSpaces.blame(file, text, variant -> game(file, variant)).orElse(e);
        }
    }

    private static Game game(String file, String text) {
        return game(
                fields(file, text),
                gamename -> BuiltInGames.byGamename(gamename)
                        .map(builtIn -> builtIn.game().gamespy()));
    }

    static YamlValue.Fields fields(String file, String text) {
        return YamlSyntax.parse(file, text)
                .fields(
                        "id",
                        "name",
                        "hostnames",
                        "motd",
                        "rooms",
                        "levels",
                        "rating",
                        "limits",
                        "gamespy",
                        "quakeworld",
                        "compatibility");
    }

    /** @param knownHabits what a title does, by its gamename, where its file does not say */
    static Game game(YamlValue.Fields game, Function<String, Optional<GameSpyRules>> knownHabits) {
        game.optional("compatibility").ifPresent(Compatibility::read);
        String id = id(game.required("id"));
        String name = game.required("name").name(NAME_LENGTH);
        List<Level> levels = distinct(
                game.list("levels", "a level", MAX_ITEMS),
                GameFileReader::level,
                Level::checksum,
                "this level's script has the same checksum as the one");
        RatingRules rating =
                game.optional("rating").map(value -> rating(value, levels)).orElse(RatingRules.UNRATED);
        List<Game.Room> rooms = RoomsSection.read(game.list("rooms", "a room", MAX_ITEMS), rating);
        return new Game(
                id,
                name,
                distinct(
                        game.list("hostnames", "a hostname", MAX_ITEMS),
                        GameFileReader::hostname,
                        hostname -> hostname,
                        "this hostname is also"),
                game.optional("motd").map(value -> value.text(MOTD_LENGTH)).orElse(""),
                rooms,
                levels,
                rating,
                game.optional("limits").map(GameFileReader::quotas).orElse(DEFAULT_QUOTAS),
                game.optional("gamespy")
                        .map(value -> GameSpySection.read(value, knownHabits))
                        .orElse(GameSpyRules.NONE),
                game.optional("quakeworld")
                        .map(value -> QuakeWorldRules.read(value, rooms))
                        .orElse(null));
    }

    static String id(YamlValue value) {
        return value.matching(TYPED_ID, ID_RULE).toLowerCase(Locale.ROOT);
    }

    /** It may be pasted from a browser's address bar. */
    static String hostname(YamlValue value) {
        String typed = value.text(MAX_BYTES);
        String name = AROUND_HOSTNAME.matcher(typed).replaceAll("");
        if (!HOSTNAME.matcher(name).matches()) {
            throw value.mistake("%s must be a DNS name such as play.example.org, without a path, not %s."
                    .formatted(value.label(), InputChecks.quote(typed)));
        }
        return GameCatalogue.normalise(name);
    }

    private static Level level(YamlValue value) {
        YamlValue.Fields level = value.fields("name", "script");
        return Level.of(
                level.required("name").name(NAME_LENGTH),
                level.required("script")
                        .matching(
                                SCRIPT,
                                "the script's name, not its checksum: up to 64 ASCII characters without spaces"));
    }

    private static RatingRules rating(YamlValue value, List<Level> levels) {
        YamlValue.Fields rating = value.fields("scheme", "maxScore", "modes", "ranks");
        YamlValue scheme = rating.required("scheme");
        if (scheme.matching(Pattern.compile("(?i)level-bests|frags"), "level-bests or frags")
                .equalsIgnoreCase("frags")) {
            return FragRanks.read(rating, MAX_ITEMS, NAME_LENGTH);
        }
        if (levels.isEmpty()) {
            throw scheme.mistake("the scheme level-bests needs at least one entry under 'levels'.");
        }
        return new RatingRules(
                RatingRules.Scheme.LEVEL_BESTS,
                rating.optional("maxScore")
                        .map(cap -> cap.number(1, RatingRules.NO_CAP))
                        .orElse(RatingRules.NO_CAP),
                names(rating.list("modes", "a mode", MAX_ITEMS)),
                rating.optional("ranks")
                        .map(GameFileReader::ranks)
                        .orElseGet(() -> IntStream.range(0, RatingRules.LEVEL_BESTS_RANKS)
                                .mapToObj(rank -> "Rank " + rank)
                                .toList()),
                List.of());
    }

    private static List<String> ranks(YamlValue value) {
        List<String> ranks = names(value.items("a rank", MAX_ITEMS));
        if (ranks.size() != RatingRules.LEVEL_BESTS_RANKS) {
            throw value.mistake("level-bests has ranks 0 to 10, so 'ranks' needs 11 names, not " + ranks.size() + ".");
        }
        return ranks;
    }

    private static Game.Quotas quotas(YamlValue value) {
        YamlValue.Fields limits = value.fields("friends", "inbox");
        return new Game.Quotas(
                limits.integer("friends", 1, MAX_QUOTA).orElse(DEFAULT_QUOTAS.friends()),
                limits.integer("inbox", 1, MAX_QUOTA).orElse(DEFAULT_QUOTAS.inbox()));
    }

    private static List<String> names(List<YamlValue> values) {
        return values.stream().map(value -> value.name(NAME_LENGTH)).toList();
    }

    static <T> List<T> distinct(
            List<YamlValue> values, Function<YamlValue, T> read, Function<T, Object> keyOf, String clash) {
        Map<Object, YamlValue> seen = new HashMap<>();
        List<T> items = new ArrayList<>();
        for (YamlValue value : values) {
            T item = read.apply(value);
            YamlValue earlier = seen.putIfAbsent(keyOf.apply(item), value);
            if (earlier != null) {
                throw value.mistake(clash + " on line " + earlier.line() + ".");
            }
            items.add(item);
        }
        return List.copyOf(items);
    }
}
