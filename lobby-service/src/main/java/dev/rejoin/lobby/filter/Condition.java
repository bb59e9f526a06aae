package dev.rejoin.lobby.filter;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL's logic of three values: null is "unknown", which a comparison with a missing key gives. */
@FunctionalInterface
interface Condition extends FilterTerm {
    @Override
    @Nullable
    Boolean test(ServerFilter.Row row);

    @Override
    default @Nullable FilterValue value(ServerFilter.Row row) {
        Boolean result = test(row);
        if (result == null) {
            return null;
        }
        return result ? FilterValue.TRUE : FilterValue.FALSE;
    }

    static Condition not(FilterTerm condition) {
        return row -> {
            Boolean result = condition.test(row);
            return result == null ? null : Boolean.valueOf(!result);
        };
    }

    static Condition all(List<FilterTerm> parts) {
        return decidedBy(false, parts);
    }

    static Condition any(List<FilterTerm> parts) {
        return decidedBy(true, parts);
    }

    private static Condition decidedBy(boolean decisive, List<FilterTerm> parts) {
        return row -> {
            boolean unknown = false;
            for (FilterTerm part : parts) {
                Boolean result = part.test(row);
                if (result == null) {
                    unknown = true;
                } else if (result == decisive) {
                    return decisive;
                }
            }
            return unknown ? null : Boolean.valueOf(!decisive);
        };
    }
}
