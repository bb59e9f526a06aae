package dev.rejoin.wire.gamespy.browse;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A browser's two messages in version 1: who it is, and which list it wants.
 *
 * @param fromGame whose key the browser holds; empty if it does not say
 * @param response to the master's challenge
 * @param forGame whose servers are wanted
 */
public record ListRequestV1(
        String fromGame, String response, String enctype, String mode, String forGame, String filter) {
    public static final String CLEAR = "0";
    public static final String ENCRYPTED = "2";

    private static final String LIST = "\\list\\";
    private static final int USUAL_KEY_LENGTH = 6;

    /** A player may type a backslash into a filter, so only a key of the protocol ends one. */
    private static final Pattern FILTER =
            Pattern.compile("(?s)\\\\where\\\\(.*?)(?:\\\\(?:queryid|gamename|gamever|enctype)\\\\|\\z)");

    /** Whether no more is to come: the request has ended, or two messages have without being one. */
    public static boolean isComplete(String received) {
        int list = received.indexOf(LIST);
        return list >= 0
                ? received.indexOf(BackslashPairs.FINAL, list) >= 0
                : received.indexOf(BackslashPairs.FINAL) != received.lastIndexOf(BackslashPairs.FINAL);
    }

    /**
     * Empty unless a list is asked for. Keys are found by search rather than as pairs, since games put a lone
     * {@code \basic\}, a {@code \queryid\} or a line break around their messages.
     */
    public static Optional<ListRequestV1> parse(String received) {
        int start = received.indexOf(LIST);
        if (start < 0) {
            return Optional.empty();
        }
        int end = received.indexOf(BackslashPairs.FINAL, start);
        String greeting = received.substring(0, start);
        String list = received.substring(start, end < 0 ? received.length() : end);
        String fromGame = value(greeting, "gamename").orElse("");
        Matcher filter = FILTER.matcher(list);
        return Optional.of(new ListRequestV1(
                fromGame,
                value(greeting, "validate").orElse(""),
                value(greeting, "enctype").or(() -> value(list, "enctype")).orElse(CLEAR),
                value(list, "list").orElse("").toLowerCase(Locale.ROOT),
                value(list, "gamename").orElse(fromGame),
                filter.find() ? filter.group(1).trim() : ""));
    }

    /** GameSpy's own browser code answers with only the first six characters of a longer key. */
    public boolean isSignedWith(String titleKey, String challenge) {
        return Stream.of(titleKey, titleKey.substring(0, Math.min(USUAL_KEY_LENGTH, titleKey.length())))
                .anyMatch(key -> response.equals(Enctype2.response(key, challenge))
                        || response.equals(ChallengeResponse.of(key, challenge)));
    }

    public byte[] encode() {
        return new ByteWriter()
                .bytes(BackslashPairs.of("gamename", fromGame)
                        .with("validate", response)
                        .with("enctype", enctype)
                        .message())
                .bytes(BackslashPairs.of("list", mode)
                        .with("gamename", forGame)
                        .with("where", filter)
                        .message())
                .toBytes();
    }

    private static Optional<String> value(String text, String key) {
        String mark = "\\" + key + "\\";
        int at = text.indexOf(mark);
        if (at < 0) {
            return Optional.empty();
        }
        int start = at + mark.length();
        int end = text.indexOf('\\', start);
        return Optional.of(text.substring(start, end < 0 ? text.length() : end).trim())
                .filter(value -> !value.isEmpty());
    }
}
