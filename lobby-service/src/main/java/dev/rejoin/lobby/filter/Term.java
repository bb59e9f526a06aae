package dev.rejoin.lobby.filter;

import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A part of a filter. Any part can stand as a value and as a condition. */
interface Term extends Condition {
    /** Null if it is missing or unknown. */
    @Nullable
    Value value(Filter.Row row);

    /** A key that stands alone is a flag, and a missing flag is not set. */
    @Override
    default @Nullable Boolean test(Filter.Row row) {
        Value value = value(row);
        return value != null && value.isTrue();
    }

    record Key(String name) implements Term {
        @Override
        public @Nullable Value value(Filter.Row row) {
            String text = row.get(name);
            return text == null ? null : Value.of(text);
        }
    }

    /** Games expect a host that leaves out {@code password} to match {@code password = 0}. */
    record GameKey(String name) implements Term {
        /** GameSpy's master worked these out from a host's address. */
        private static final Set<String> UNKNOWN_UNLESS_REPORTED = Set.of("country", "region");

        @Override
        public @Nullable Value value(Filter.Row row) {
            String text = row.get(name);
            if (text != null && !text.isEmpty()) {
                return Value.of(text);
            }
            return UNKNOWN_UNLESS_REPORTED.contains(name) ? null : Value.BLANK;
        }
    }

    /** A test of bits is unknown, like a comparison, if a key is missing. */
    record Bits(Term bits) implements Term {
        @Override
        public @Nullable Value value(Filter.Row row) {
            return bits.value(row);
        }

        @Override
        public @Nullable Boolean test(Filter.Row row) {
            Value value = value(row);
            return value == null ? null : Boolean.valueOf(value.isTrue());
        }
    }

    record Literal(Value constant, boolean quoted) implements Term {
        @Override
        public Value value(Filter.Row row) {
            return constant;
        }
    }

    record Logic(Condition condition) implements Term {
        @Override
        public @Nullable Value value(Filter.Row row) {
            Boolean result = condition.test(row);
            if (result == null) {
                return null;
            }
            return result ? Value.TRUE : Value.FALSE;
        }

        @Override
        public @Nullable Boolean test(Filter.Row row) {
            return condition.test(row);
        }
    }

    record Step(DoubleBinaryOperator operator, Term operand) {}

    /** A list of steps rather than a tree, so that a long sum takes no stack. */
    record Arithmetic(Term first, List<Step> steps) implements Term {
        @Override
        public @Nullable Value value(Filter.Row row) {
            double result = number(first, row);
            for (Step step : steps) {
                result = step.operator().applyAsDouble(result, number(step.operand(), row));
            }
            return Value.computed(result);
        }

        private static double number(Term term, Filter.Row row) {
            Value value = term.value(row);
            return value == null ? Double.NaN : value.number();
        }
    }
}
