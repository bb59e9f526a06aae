package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules of the keys of users, members and channels. */
final class ChatKeyRules {
    private static final String USER_NAME = "username";
    private static final int MAX_ASKED = 64;

    /** What C's {@code atoi} reads. */
    private static final Pattern NUMBER = Pattern.compile("\\s*([+-]?[0-9]+)");

    private ChatKeyRules() {}

    /** Underground reads every broadcast key of a member as a rating, and picks a rank's picture by it. */
    static BackslashPairs bounded(BackslashPairs keys, ChatQuirks quirks) {
        Integer max = quirks.maxKeyValue();
        return max == null
                ? keys
                : new BackslashPairs(keys.list().stream()
                        .map(pair -> pair.key().startsWith("b_")
                                ? new BackslashPairs.Pair(pair.key(), bounded(pair.value(), max))
                                : pair)
                        .toList());
    }

    private static String bounded(String value, int max) {
        Matcher digits = NUMBER.matcher(value);
        BigInteger number = digits.lookingAt() ? new BigInteger(digits.group(1)) : BigInteger.ZERO;
        BigInteger within = number.max(BigInteger.ZERO).min(BigInteger.valueOf(max));
        return within.equals(number) ? value : within.toString();
    }

    /** An empty value removes a key. */
    static Map<String, String> merge(Map<String, String> current, BackslashPairs changes, Limits limits) {
        Map<String, String> merged = new TreeMap<>(current);
        changes.list().forEach(pair -> merged.put(pair.key(), pair.value()));
        merged.values().removeIf(String::isEmpty);
        int max = limits.of(Limit.GAMESPY_CHAT_KEYS_LENGTH);
        if (BackslashPairs.of(merged).text().length() > max) {
            throw Refusal.invalid("Keys and their values may have " + max + " characters in all.");
        }
        return merged;
    }

    /** The line that tells a channel of changes, if any concerns it. A key that does not start with {@code b_} would crash games. */
    static @Nullable IrcLine broadcast(BackslashPairs changes, int number, String... words) {
        BackslashPairs shown = new BackslashPairs(changes.list().stream()
                .filter(pair -> pair.key().startsWith("b_"))
                .toList());
        return shown.list().isEmpty() ? null : IrcLine.reply(number, words).saying(shown.text());
    }

    static String read(ChatUser user, Map<String, String> keys, String asked) {
        Map<String, String> all = new TreeMap<>(keys);
        // No other value can hold a backslash, which would shift the values that follow.
        all.put(USER_NAME, user.name().replace('\\', '/'));
        return read(all, asked);
    }

    /** A value for each name, empty if unset. The pairs that names such as {@code b_*} match come after those. */
    static String read(Map<String, String> keys, String asked) {
        List<String> names = Arrays.stream(asked.trim().split("\\\\", -1))
                .filter(name -> !name.isEmpty())
                .limit(MAX_ASKED)
                .toList();
        StringBuilder values = new StringBuilder();
        Set<String> given = new HashSet<>();
        Map<String, String> matched = new TreeMap<>();
        for (String name : names) {
            if (name.endsWith("*")) {
                String start = name.substring(0, name.length() - 1);
                keys.forEach((key, value) -> {
                    if (key.startsWith(start)) {
                        matched.put(key, value);
                    }
                });
            } else {
                // Only once, so that a short question cannot draw a huge answer.
                values.append('\\').append(given.add(name) ? keys.getOrDefault(name, "") : "");
            }
        }
        return values + BackslashPairs.of(matched).text();
    }
}
