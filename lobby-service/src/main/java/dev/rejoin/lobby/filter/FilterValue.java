package dev.rejoin.lobby.filter;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text, and the number that it spells.
 *
 * @param number NaN if it spells none
 */
public record FilterValue(String text, double number) {
    /** Longer runs of digits are ids and hashes. */
    private static final int MAX_NUMBER_LENGTH = 24;

    private static final Pattern NUMBER = Pattern.compile("[-+]?+(?:[0-9]++(?:\\.[0-9]*+)?+|\\.[0-9]++)");
    static final FilterValue TRUE = new FilterValue("true", 1);
    static final FilterValue FALSE = new FilterValue("false", 0);
    /** What a game's filter sees in place of a missing key: the empty text, which counts as 0. */
    static final FilterValue BLANK = new FilterValue("", 0);

    public static FilterValue of(String text) {
        boolean numeric = !text.isEmpty()
                && text.charAt(0) <= '9'
                && text.length() <= MAX_NUMBER_LENGTH
                && NUMBER.matcher(text).matches();
        // Adding zero turns -0 into 0.
        return new FilterValue(text, numeric ? Double.parseDouble(text) + 0.0 : Double.NaN);
    }

    /** Null for what is no number, such as a division by zero. */
    static @Nullable FilterValue computed(double number) {
        return Double.isFinite(number) ? new FilterValue(Double.toString(number), number + 0.0) : null;
    }

    public boolean isNumber() {
        return !Double.isNaN(number);
    }

    /** A total order: numbers by size, then texts whatever their letter case. */
    public int order(FilterValue other) {
        return isNumber() || other.isNumber()
                ? Double.compare(number, other.number)
                : text.compareToIgnoreCase(other.text);
    }

    boolean isTrue() {
        return isNumber() ? number != 0 : !text.isEmpty() && !text.equalsIgnoreCase("false");
    }
}
