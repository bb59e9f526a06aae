package dev.rejoin.contracts.api;

import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Reads a whole number as an operator types it. */
public final class WholeNumbers {
    /** Neither {@code 010} nor {@code 1.000} is among these, as each has two readings. */
    private static final Pattern DECIMAL =
            Pattern.compile("0|[1-9][0-9_]*|[1-9][0-9]{0,2}(([,' \u00a0\u202f][0-9]{3}){1,6}|(\\.[0-9]{3}){2,6})");

    private static final Pattern HEXADECIMAL = Pattern.compile("0[xX][0-9a-fA-F]{1,15}");
    private static final int MAX_DIGITS = 18;

    private WholeNumbers() {}

    /** Empty unless the text is a number in the range. */
    public static OptionalLong parse(String typed, long min, long max) {
        String text = typed.strip();
        String digits = text.replaceAll("[^0-9]", "");
        long number;
        if (HEXADECIMAL.matcher(text).matches()) {
            number = Long.decode(text);
        } else if (DECIMAL.matcher(text).matches() && digits.length() <= MAX_DIGITS) {
            number = Long.parseLong(digits);
        } else {
            return OptionalLong.empty();
        }
        return number >= min && number <= max ? OptionalLong.of(number) : OptionalLong.empty();
    }
}
