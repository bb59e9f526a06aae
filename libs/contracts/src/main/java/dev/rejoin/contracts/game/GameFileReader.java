package dev.rejoin.contracts.game;

import dev.rejoin.contracts.api.InputChecks;
import java.io.ByteArrayInputStream;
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
import org.springframework.util.FileCopyUtils;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a game file. The format is described in {@code docs/reference/game-file.md}. */
public final class GameFileReader {
    static final int MAX_BYTES = 256 * 1024;

    static final int NAME_LENGTH = 64;
    private static final int MOTD_LENGTH = 4096;
    static final int MAX_ITEMS = 256;
    private static final int MAX_QUOTA = 1000;
    static final Game.Quotas DEFAULT_QUOTAS = new Game.Quotas(200, 20);

    private static final Pattern ID = Pattern.compile("[a-z0-9]([a-z0-9-]{0,30}[a-z0-9])?");
    private static final String ID_RULE = "1 to 32 letters, digits and inner hyphens";
    private static final Pattern TYPED_ID = Pattern.compile(ID.pattern(), Pattern.CASE_INSENSITIVE);
    private static final Pattern AROUND_HOSTNAME = Pattern.compile("(?i)^https?://|(:[0-9]{1,5})?/?$");
    private static final Pattern HOSTNAME =
            Pattern.compile("(?=.{1,254}$)([A-Za-z0-9-]{1,63}\\.)*[A-Za-z0-9-]{1,63}\\.?");
    private static final Pattern CONTACT = Pattern.compile(
            "(?=.{1,254}$)([\\w.+'-]+@[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)+|https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?(/[!-~]*)?)");
    private static final String CONTACT_RULE = "an email address or an http(s) URL, of up to 254 ASCII characters";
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
        return YamlSyntax.textsCutByComments(file.toString(), text(file.toString(), bytesOf(file)));
    }

    public static byte[] bytesOf(Path file) {
        return bytesOf(file, MAX_BYTES);
    }

    /** Up to one byte more than may be, so that the parser can refuse it. */
    static byte[] bytesOf(Path file, int maxBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(maxBytes + 1);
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
        String text = text(file, bytes);
        try {
            return parseText(file, text);
        } catch (GameFileException e) {
            throw YamlSyntax.blameOddSpace(file, text, e, retyped -> parseText(file, retyped));
        }
    }

    private static Game parseText(String file, String text) {
        Game game = game(
                fields(file, text),
                gamename -> BuiltInGames.byGamename(gamename)
                        .map(builtIn -> builtIn.game().gamespy()));
        if (game.id().equals(AllGames.ID)) {
            throw new GameFileException(
                    file, "the id " + AllGames.ID + " stands for all games in admin commands. Choose another.");
        }
        return game;
    }

    private static String text(String file, byte[] bytes) {
        try {
            return FileCopyUtils.copyToString(new UnicodeReader(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new GameFileException(file, "its text cannot be decoded. Save the file as UTF-8.");
        }
    }

    static YamlValue.Fields fields(String file, String text) {
        return YamlSyntax.parse(file, text)
                .fields(
                        "id",
                        "name",
                        "hostnames",
                        "motd",
                        "contact",
                        "rooms",
                        "levels",
                        "boards",
                        "rating",
                        "limits",
                        "gamespy",
                        "quakeworld",
                        "compatibility");
    }

    /** @param knownQuirks what a title does, by its gamename, where its file does not say */
    static Game game(YamlValue.Fields game, Function<String, Optional<GameSpyRules>> knownQuirks) {
        game.optional("compatibility").ifPresent(Compatibility::read);
        String id = id(game.required("id"));
        String name = game.required("name").name(NAME_LENGTH);
        List<Level> levels = distinct(
                game.list("levels", "a level", MAX_ITEMS),
                GameFileReader::level,
                Level::checksum,
                "this level's id or script has the same checksum as the one");
        RatingRules rating = game.optional("rating")
                .map(value -> RatingSection.read(value, levels.size()))
                .orElse(RatingRules.UNRATED);
        List<Game.Room> rooms = RoomsSection.read(game.list("rooms", "a room", MAX_ITEMS), rating);
        return new Game(
                id,
                name,
                hostnames(game.list("hostnames", "a hostname", MAX_ITEMS)),
                game.optional("motd").map(value -> value.text(MOTD_LENGTH)).orElse(""),
                game.matching("contact", CONTACT, CONTACT_RULE).orElse(null),
                rooms,
                levels,
                BoardsSection.read(game.list("boards", "a board", BoardsSection.MAX_BOARDS), levels, rating),
                rating,
                game.optional("limits").map(GameFileReader::quotas).orElse(DEFAULT_QUOTAS),
                game.optional("gamespy")
                        .map(value -> GameSpySection.read(value, knownQuirks))
                        .orElse(GameSpyRules.NONE),
                game.optional("quakeworld")
                        .map(value -> QuakeWorldRules.read(value, rooms))
                        .orElse(null));
    }

    static String id(YamlValue value) {
        return value.matching(TYPED_ID, ID_RULE).toLowerCase(Locale.ROOT);
    }

    static List<String> hostnames(List<YamlValue> values) {
        return distinct(values, GameFileReader::hostname, hostname -> hostname, "this hostname is also");
    }

    /** It may be pasted from a browser's address bar. */
    private static String hostname(YamlValue value) {
        String typed = value.text(MAX_BYTES);
        String name = AROUND_HOSTNAME.matcher(typed).replaceAll("");
        if (!HOSTNAME.matcher(name).matches()) {
            throw value.mistake("%s must be a DNS name such as play.example.org, without a path, not %s."
                    .formatted(value.label(), InputChecks.quote(typed)));
        }
        return GameCatalogue.normalise(name);
    }

    private static Level level(YamlValue value) {
        YamlValue.Fields level = value.fields("id", "name", "script");
        String name = level.required("name").name(NAME_LENGTH);
        Optional<YamlValue> id = level.optional("id");
        if (id.isPresent() == level.optional("script").isPresent()) {
            throw value.mistake("a level needs either an 'id' or a 'script'" + (id.isPresent() ? ", not both." : "."));
        }
        return Level.of(
                name,
                id.isPresent()
                        ? id.get().matching(SCRIPT, "up to 64 ASCII characters without spaces, and not a number")
                        : level.required("script")
                                .matching(
                                        SCRIPT,
                                        "the script's name, not its checksum: up to 64 ASCII characters without spaces"));
    }

    private static Game.Quotas quotas(YamlValue value) {
        YamlValue.Fields limits = value.fields("friends", "inbox");
        return new Game.Quotas(
                limits.integer("friends", 1, MAX_QUOTA).orElse(DEFAULT_QUOTAS.friends()),
                limits.integer("inbox", 1, MAX_QUOTA).orElse(DEFAULT_QUOTAS.inbox()));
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
