package dev.rejoin.platform.live;

import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Records;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;

/** One value on the backplane for the whole deployment, not for a game. */
public final class SharedValue<T> {
    private final RecordTable<T> table;
    private final String key;

    public SharedValue(Backplane backplane, String key, Class<T> type) {
        this.table = RecordTable.deploymentWide(
                backplane, "deployment", type, value -> Records.NEVER, InstantSource.system());
        this.key = key;
    }

    public Optional<T> get() {
        return table.get(key);
    }

    /** The edit may run more than once. */
    public void update(Function<Optional<T>, T> edit) {
        table.update(key, current -> edit.apply(Optional.ofNullable(current)));
    }
}
