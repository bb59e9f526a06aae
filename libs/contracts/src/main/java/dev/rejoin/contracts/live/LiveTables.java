package dev.rejoin.contracts.live;

import java.time.Instant;
import java.util.function.Function;

/** Makes {@link LiveTable}s. A table's name is unique in the deployment. */
public interface LiveTables {
    <T> LiveTable<T> lasting(String name, Class<T> type);

    /** The deadline is worked out at each write. */
    <T> LiveTable<T> expiring(String name, Class<T> type, Function<T, Instant> deadlineOf);
}
