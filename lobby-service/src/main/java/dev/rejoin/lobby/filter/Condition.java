package dev.rejoin.lobby.filter;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL's logic of three values: null is "unknown", which a comparison with a missing key gives. */
@FunctionalInterface
interface Condition {
    @Nullable
    Boolean test(ServerFilter.Row row);

    static Condition not(Condition condition) {
        return row -> {
            Boolean result = condition.test(row);
            return result == null ? null : Boolean.valueOf(!result);
        };
    }

    static Condition all(List<Condition> parts) {
        return decidedBy(false, parts);
    }

    static Condition any(List<Condition> parts) {
        return decidedBy(true, parts);
    }

    private static Condition decidedBy(boolean decisive, List<Condition> parts) {
        return row -> {
            boolean unknown = false;
            for (Condition part : parts) {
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
