package dev.rejoin.lobby.adapter.gamespy.browse;

import dev.rejoin.contracts.game.BrowserQuirks;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps values within what a game's browser can take. Games copy them, loop over them and index by them unchecked. */
final class ValueLimits {
    /** What C's {@code atoi} reads. */
    private static final Pattern LEADING_NUMBER = Pattern.compile("\\s*+([-+]?+[0-9]++)");

    private ValueLimits() {}

    static Map<String, String> ofServer(BrowserQuirks quirks, Map<String, String> keys) {
        if (quirks.maxLengths().isEmpty() && quirks.ranges().isEmpty() && quirks.backslashCodes() == null) {
            return keys;
        }
        Map<String, String> limited = new LinkedHashMap<>();
        keys.forEach((key, value) -> {
            String name = withoutIndex(key.toLowerCase(Locale.ROOT));
            BrowserQuirks.Range range = quirks.ranges().get(name);
            int length = quirks.maxLengths().getOrDefault(name, Integer.MAX_VALUE);
            limited.put(key, range == null ? text(value, length, quirks.backslashCodes()) : number(value, range));
        });
        return limited;
    }

    static String roomName(BrowserQuirks quirks, String name) {
        return text(name, quirks.roomNameLength(), quirks.backslashCodes());
    }

    /** {@code player_} for {@code player_3}, and {@code score_t} for {@code score_t0}. */
    private static String withoutIndex(String key) {
        int end = key.length();
        while (end > 0 && Character.isDigit(key.charAt(end - 1))) {
            end--;
        }
        String column = key.substring(0, end);
        return column.endsWith("_") || column.endsWith("_t") ? column : key;
    }

    /** What is no number goes empty, for which a game has a default. */
    private static String number(String value, BrowserQuirks.Range range) {
        Matcher number = LEADING_NUMBER.matcher(value);
        return number.lookingAt()
                ? new BigInteger(number.group(1))
                        .max(BigInteger.valueOf(range.min()))
                        .min(BigInteger.valueOf(range.max()))
                        .toString()
                : "";
    }

    /** It is cut first, since half a code at the end makes the Tony Hawk games read and write past it. */
    private static String text(String value, int length, @Nullable List<String> codes) {
        String cut = value.length() > length ? value.substring(0, length) : value;
        if (codes == null || cut.indexOf('\\') < 0) {
            return cut;
        }
        char[] text = cut.toCharArray();
        for (int i = 0; i < text.length; i++) {
            int after = i + 1;
            if (text[i] == '\\' && codes.stream().noneMatch(code -> cut.startsWith(code, after))) {
                text[i] = '/';
            }
        }
        return new String(text);
    }
}
