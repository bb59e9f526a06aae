package dev.rejoin.lobby.filter;

import dev.rejoin.platform.error.Refusal;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A parsed condition. It is immutable, so one may serve a list and every update pushed after it. */
public final class Filter {
    public static final Filter ALL = new Filter(row -> true);
    /** How many doubtful quotes are tried both ways. Each doubles the number of readings. */
    private static final int DOUBTFUL_QUOTES = 6;

    private final Condition condition;

    /** Something to filter. */
    @FunctionalInterface
    public interface Row {
        /** The value of a key that is given in lower case, or null if there is none. */
        @Nullable
        String get(String key);
    }

    private Filter(Condition condition) {
        this.condition = condition;
    }

    /** Throws a {@link Refusal} that names the mistake and its position. A blank filter matches everything. */
    public static Filter parse(String text, int maxLength) {
        int length = text.codePointCount(0, text.length());
        if (length > maxLength) {
            throw Refusal.invalid("'filter' may have %d characters, and has %d.".formatted(maxLength, length));
        }
        if (text.isBlank()) {
            return ALL;
        }
        try {
            return new Filter(Parser.parse(Lexer.strict(text)));
        } catch (Mistake mistake) {
            return withStrayQuotes(text).orElseThrow(() -> mistake.refusal(text));
        }
    }

    public boolean matches(Row row) {
        return Boolean.TRUE.equals(condition.test(row));
    }

    /** Games paste what a player typed between quotes without escaping it: {@code hostname like 'rockin' ramp'}. */
    private static Optional<Filter> withStrayQuotes(String text) {
        BitSet readings = new BitSet();
        readings.set(0);
        for (int reading = 0; reading >= 0; reading = readings.nextSetBit(reading + 1)) {
            Lexer lexer = Lexer.lenient(text, reading);
            try {
                return Optional.of(new Filter(Parser.parse(lexer.tokens())));
            } catch (Mistake mistake) {
                // Another reading can differ only at a quote that this one came to.
                for (int quote = 0; quote < Math.min(lexer.doubtfulQuotes(), DOUBTFUL_QUOTES); quote++) {
                    readings.set(reading | (1 << quote));
                }
            }
        }
        return Optional.empty();
    }
}
