package dev.rejoin.contracts.game;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gamespy.browsers} section of a game file: what the titles' server browsers can take. Servers' keys are in
 * lower case here, and one such as {@code player_} stands for that key of every player.
 *
 * @param maxLengths the longest value of a server's key
 * @param ranges the numbers that a server's key may have
 * @param backslashCodes what may follow a backslash in a value; null if anything may
 * @param maxServers how many servers a browser may hold
 */
public record BrowserQuirks(
        AskHosts askHosts,
        Map<String, Integer> maxLengths,
        Map<String, Range> ranges,
        @Nullable List<String> backslashCodes,
        int roomNameLength,
        int maxServers) {
    static final BrowserQuirks NONE = new BrowserQuirks(
            AskHosts.ALLOWED, Map.of(), Map.of(), null, GameFileReader.NAME_LENGTH, Integer.MAX_VALUE);

    private static final int MAX_KEYS = 64;
    private static final int MAX_LENGTH = 4096;
    private static final Pattern KEY = Pattern.compile("(?!.*_[Tt]?[0-9]+$)[A-Za-z0-9_.-]{1,64}");
    private static final Pattern ASK_HOSTS = Pattern.compile("allowed|always|never");
    private static final Pattern CODE = Pattern.compile("[A-Za-z0-9]{1,8}");
    private static final Pattern BOUND = Pattern.compile("-?[0-9]{1,9}");

    /** Whether a browser gets a reachable host's values from that host. */
    public enum AskHosts {
        /** The list has them, and the browser may ask for more. */
        ALLOWED,
        /** The list leaves them out. */
        ALWAYS,
        /** No host is marked as reachable, so that every value passes through the master. */
        NEVER
    }

    /** Both ends count. */
    public record Range(int min, int max) {}

    static BrowserQuirks read(YamlValue value) {
        YamlValue.Fields section =
                value.fields("askHosts", "maxLengths", "ranges", "backslashCodes", "roomNameLength", "maxServers");
        return new BrowserQuirks(
                section.matching("askHosts", ASK_HOSTS, "allowed, always or never")
                        .map(word -> AskHosts.valueOf(word.toUpperCase(Locale.ROOT)))
                        .orElse(NONE.askHosts),
                section.optional("maxLengths")
                        .map(pairs -> byKey(pairs, length -> (int) length.number(1, MAX_LENGTH)))
                        .orElse(NONE.maxLengths),
                section.optional("ranges")
                        .map(pairs -> byKey(pairs, BrowserQuirks::range))
                        .orElse(NONE.ranges),
                section.optional("backslashCodes").map(BrowserQuirks::codes).orElse(null),
                section.integer("roomNameLength", 1, GameFileReader.NAME_LENGTH).orElse(NONE.roomNameLength),
                section.integer("maxServers", 1, Integer.MAX_VALUE).orElse(NONE.maxServers));
    }

    private static <T> Map<String, T> byKey(YamlValue value, Function<YamlValue, T> read) {
        Map<String, T> byKey = new HashMap<>();
        value.pairs(KEY, "a server's key, such as mapname, or player_ for every player", MAX_KEYS)
                .forEach((key, each) -> {
                    if (byKey.put(key.toLowerCase(Locale.ROOT), read.apply(each)) != null) {
                        throw each.mistake(each.label() + " is given twice. Letter case does not count.");
                    }
                });
        return Map.copyOf(byKey);
    }

    private static Range range(YamlValue value) {
        List<Integer> bounds = value.items("a bound", 2).stream()
                .map(bound -> Integer.valueOf(bound.matching(BOUND, "a whole number of up to 9 digits")))
                .toList();
        if (bounds.size() < 2 || bounds.get(0) > bounds.get(1)) {
            throw value.mistake(value.label() + " must be the lowest number and the highest, such as [0, 8].");
        }
        return new Range(bounds.get(0), bounds.get(1));
    }

    private static List<String> codes(YamlValue value) {
        return value.items("a code", MAX_KEYS).stream()
                .map(code -> code.matching(CODE, "1 to 8 letters and digits, without the backslash"))
                .toList();
    }
}
