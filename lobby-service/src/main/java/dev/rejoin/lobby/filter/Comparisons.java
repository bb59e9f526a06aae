package dev.rejoin.lobby.filter;

import java.util.function.IntPredicate;

/** The conditions that look at values. */
final class Comparisons {
    private Comparisons() {}

    /** Beside a quoted string only the spelling counts, so that version '1.10' is not 1.1. */
    static Condition equal(Term left, Term right) {
        boolean bySpelling = isQuoted(left) || isQuoted(right);
        return row -> {
            Value a = left.value(row);
            Value b = right.value(row);
            if (a == null || b == null) {
                return null;
            }
            boolean byNumber = !bySpelling && a.isNumber() && b.isNumber();
            return byNumber ? a.order(b) == 0 : a.text().equalsIgnoreCase(b.text());
        };
    }

    static Condition ordered(Term left, Term right, IntPredicate wanted) {
        return row -> {
            Value a = left.value(row);
            Value b = right.value(row);
            if (a == null || b == null || a.isNumber() != b.isNumber()) {
                return null;
            }
            return wanted.test(a.order(b));
        };
    }

    static Condition like(Term term, String pattern) {
        LikePattern compiled = new LikePattern(pattern);
        return row -> {
            Value value = term.value(row);
            return value == null ? null : Boolean.valueOf(compiled.matches(value.text()));
        };
    }

    /** GameSpy's key-value lists have no null, so an empty value stands for one. */
    static Condition isNull(Term term) {
        return row -> {
            Value value = term.value(row);
            return value == null || value.text().isEmpty();
        };
    }

    private static boolean isQuoted(Term term) {
        return term instanceof Term.Literal literal && literal.quoted();
    }
}
