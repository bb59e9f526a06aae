package dev.rejoin.platform.live;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Records;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One value on the backplane for the whole deployment, not for a game. */
public final class SharedValue<T> {
    private static final Records.Table TABLE = new Records.Table("*", "deployment");

    private final Records records;
    private final String key;
    private final Class<T> type;

    public SharedValue(Backplane backplane, String key, Class<T> type) {
        this.records = backplane.records();
        this.key = key;
        this.type = type;
    }

    public Optional<T> get() {
        return stored().map(row -> Json.read(row.value(), type));
    }

    /** Best effort: of two replicas that write at once, one wins. Such values are written again and again. */
    public void update(Function<Optional<T>, T> edit) {
        Optional<Records.Stored> current = stored();
        T next = edit.apply(current.map(row -> Json.read(row.value(), type)));
        Await.result(records.replace(
                TABLE,
                key,
                current.map(Records.Stored::version).orElse(Records.ABSENT),
                Json.text(next),
                Records.NEVER));
    }

    private Optional<Records.Stored> stored() {
        return Await.result(records.get(TABLE, List.of(key))).stream().findFirst();
    }
}
