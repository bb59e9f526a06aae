package dev.rejoin.contracts.api;

import dev.rejoin.contracts.error.Refusal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Checks of what a player sent. Each returns the value to use, or refuses with the field and the cause. */
public final class InputChecks {
    private static final int QUOTED_LENGTH = 64;
    private static final int MIN_PASSWORD_LENGTH = 8;

    private InputChecks() {}

    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw Refusal.invalid(quote(field) + " is required.");
        }
        return value;
    }

    /** One line that is not blank. Lengths count Unicode code points. */
    public static String line(String field, @Nullable String value, int maxLength) {
        return notBlank(field, characters(field, required(field, value), maxLength, false));
    }

    /** A name that other players are shown, without the blanks at its ends. */
    public static String name(String field, @Nullable String value, int maxLength) {
        String name = line(field, DisplayNames.trimmed(required(field, value)), maxLength);
        Matcher control = DisplayNames.LAYOUT_CONTROL.matcher(name);
        if (control.find()) {
            throw Refusal.invalid("%s must not contain the character U+%04X, which moves the text around it."
                    .formatted(quote(field), name.codePointAt(control.start())));
        }
        if (!DisplayNames.isVisible(name)) {
            throw Refusal.invalid(quote(field) + " must have a character that can be seen.");
        }
        return name;
    }

    /** A password that is being chosen. One that is being checked is a {@link #line}, as older ones may be shorter. */
    public static String newPassword(String field, @Nullable String value, int maxLength) {
        String password = line(field, value, maxLength);
        if (password.codePointCount(0, password.length()) < MIN_PASSWORD_LENGTH) {
            throw Refusal.invalid("%s must have %d characters or more.".formatted(quote(field), MIN_PASSWORD_LENGTH));
        }
        return password;
    }

    /** One line that may be empty or absent. */
    public static @Nullable String optionalLine(String field, @Nullable String value, int maxLength) {
        return value == null ? null : characters(field, value, maxLength, false);
    }

    /** Text that is not blank, and may have line breaks and tabs. */
    public static String text(String field, @Nullable String value, int maxLength) {
        return notBlank(field, characters(field, required(field, value), maxLength, true));
    }

    public static int range(String field, @Nullable Integer value, int min, int max) {
        int number = required(field, value);
        if (number < min || number > max) {
            throw Refusal.invalid("%s must be from %d to %d, not %d.".formatted(quote(field), min, max, number));
        }
        return number;
    }

    /** An RFC 3339 time, to the millisecond. */
    public static @Nullable Instant optionalTime(String field, @Nullable String value) {
        if (value == null) {
            return null;
        }
        Refusal wrong = Refusal.invalid(
                "%s must be a time such as 2026-12-31T20:00:00Z, not %s.".formatted(quote(field), quote(value)));
        if (!value.matches("[1-8][0-9]{3}-.*")) {
            throw wrong;
        }
        try {
            return OffsetDateTime.parse(value).toInstant().truncatedTo(ChronoUnit.MILLIS);
        } catch (DateTimeParseException e) {
            throw wrong;
        }
    }

    public static @Nullable Instant optionalFutureTime(String field, @Nullable String value, Instant now) {
        Instant time = optionalTime(field, value);
        if (time != null && !time.isAfter(now)) {
            throw Refusal.invalid("%s must be in the future, and it is now %s.".formatted(quote(field), now));
        }
        return time;
    }

    public static int profileId(String field, @Nullable Integer value) {
        return range(field, value, 1, Integer.MAX_VALUE);
    }

    /** An array of a bounded size, without nulls. */
    public static <T> List<T> list(String field, @Nullable List<T> value, int minSize, int maxSize) {
        List<T> list = required(field, value);
        if (list.size() < minSize || list.size() > maxSize) {
            throw Refusal.invalid(
                    "%s must have %d to %d items, not %d.".formatted(quote(field), minSize, maxSize, list.size()));
        }
        for (int i = 0; i < list.size(); i++) {
            if (list.get(i) == null) {
                throw Refusal.invalid(quote(field + "[" + i + "]") + " must not be null.");
            }
        }
        return List.copyOf(list);
    }

    /** The constant whose name, in lower case, is the value. */
    public static <E extends Enum<E>> E choice(String field, @Nullable String value, Collection<E> choices) {
        String given = required(field, value);
        List<String> names = new ArrayList<>();
        for (E choice : choices) {
            String name = choice.name().toLowerCase(Locale.ROOT);
            if (name.equals(given)) {
                return choice;
            }
            names.add(name);
        }
        throw Refusal.invalid(
                "%s must be one of %s, not %s.".formatted(quote(field), String.join(", ", names), quote(given)));
    }

    /** Merges string pairs into the current ones. A null value removes a pair. */
    public static Map<String, String> pairs(
            String field,
            Map<String, String> current,
            @Nullable Map<String, @Nullable String> changes,
            PairLimits limits) {
        if (changes == null) {
            return current;
        }
        Map<String, String> merged = new TreeMap<>(current);
        changes.forEach((key, value) -> {
            if (key.isEmpty()) {
                throw Refusal.invalid(quote(field) + " has an empty key.");
            }
            characters(field + " key", key, limits.keyLength(), false);
            if (value == null) {
                merged.remove(key);
            } else {
                merged.put(key, characters(field + "." + key, value, limits.valueLength(), false));
            }
        });
        if (merged.size() > limits.count()) {
            throw Refusal.invalid(
                    "%s may have %d pairs, and would have %d.".formatted(quote(field), limits.count(), merged.size()));
        }
        return Collections.unmodifiableMap(merged);
    }

    /** How many string pairs there may be, and how long. */
    public record PairLimits(int count, int keyLength, int valueLength) {}

    /** A player's text as part of a message or a log line: short, and without control characters. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("'");
        text.codePoints()
                .limit(QUOTED_LENGTH)
                .forEach(c -> quoted.appendCodePoint(Character.isISOControl(c) || isHalfAPair(c) ? '?' : c));
        return quoted.append(text.codePointCount(0, text.length()) > QUOTED_LENGTH ? "...'" : "'")
                .toString();
    }

    private static String notBlank(String field, String value) {
        if (value.isBlank()) {
            throw Refusal.invalid(quote(field) + " must not be empty.");
        }
        return value;
    }

    private static String characters(String field, String value, int maxLength, boolean manyLines) {
        int length = value.codePointCount(0, value.length());
        if (length > maxLength) {
            throw Refusal.invalid("%s may have %d characters, and has %d.".formatted(quote(field), maxLength, length));
        }
        value.codePoints().forEach(c -> {
            // U+0080 to U+009F stay: old games use those bytes as letters.
            boolean control = c < 0x20 || c == 0x7f;
            boolean layout = manyLines && (c == '\n' || c == '\r' || c == '\t');
            if ((control && !layout) || isHalfAPair(c)) {
                throw Refusal.invalid("%s must not contain the character U+%04X.".formatted(quote(field), c));
            }
        });
        return value;
    }

    private static boolean isHalfAPair(int codePoint) {
        return Character.getType(codePoint) == Character.SURROGATE;
    }
}
