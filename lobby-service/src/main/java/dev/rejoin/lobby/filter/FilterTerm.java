package dev.rejoin.lobby.filter;

import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A part of a filter. Any part can stand as a value and as a condition. */
interface FilterTerm {
    /** Null if it is missing or unknown. */
    @Nullable
    FilterValue value(ServerFilter.Row row);

    /** A key that stands alone is a flag, and a missing flag is not set. */
    default @Nullable Boolean test(ServerFilter.Row row) {
        FilterValue value = value(row);
        return value != null && value.isTrue();
    }

    record Key(String name) implements FilterTerm {
        @Override
        public @Nullable FilterValue value(ServerFilter.Row row) {
            String text = row.get(name);
            return text == null ? null : FilterValue.of(text);
        }
    }

    /** Games expect a host that leaves out {@code password} to match {@code password = 0}. */
    record GameKey(String name) implements FilterTerm {
        /** GameSpy's master worked these out from a host's address. */
        private static final Set<String> UNKNOWN_UNLESS_REPORTED = Set.of("country", "region");

        @Override
        public @Nullable FilterValue value(ServerFilter.Row row) {
            String text = row.get(name);
            if (text != null && !text.isEmpty()) {
                return FilterValue.of(text);
            }
            return UNKNOWN_UNLESS_REPORTED.contains(name) ? null : FilterValue.BLANK;
        }
    }

    /** A test of bits is unknown, like a comparison, if a key is missing. */
    record Bits(FilterTerm bits) implements FilterTerm {
        @Override
        public @Nullable FilterValue value(ServerFilter.Row row) {
            return bits.value(row);
        }

        @Override
        public @Nullable Boolean test(ServerFilter.Row row) {
            FilterValue value = value(row);
            return value == null ? null : Boolean.valueOf(value.isTrue());
        }
    }

    record Literal(FilterValue constant, boolean quoted) implements FilterTerm {
        @Override
        public FilterValue value(ServerFilter.Row row) {
            return constant;
        }
    }

    record Step(DoubleBinaryOperator operator, FilterTerm operand) {}

    /** A list of steps rather than a tree, so that a long sum takes no stack. */
    record Arithmetic(FilterTerm first, List<Step> steps) implements FilterTerm {
        @Override
        public @Nullable FilterValue value(ServerFilter.Row row) {
            double result = number(first, row);
            for (Step step : steps) {
                result = step.operator().applyAsDouble(result, number(step.operand(), row));
            }
            return FilterValue.computed(result);
        }

        private static double number(FilterTerm term, ServerFilter.Row row) {
            FilterValue value = term.value(row);
            return value == null ? Double.NaN : value.number();
        }
    }
}
