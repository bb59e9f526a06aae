package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Records;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Short-lived records that all replicas share. They belong to no game, as an old init names none. */
final class NegotiationRecords<T> {
    private static final int MAX_ROUNDS = 100;

    private final Records records;
    private final Records.Table table;
    private final Class<T> type;
    private final Function<T, Instant> deadlineOf;
    private final Clock clock;

    NegotiationRecords(String name, Class<T> type, Function<T, Instant> deadlineOf, Backplane backplane, Clock clock) {
        this.records = backplane.records();
        this.table = new Records.Table("*", name);
        this.type = type;
        this.deadlineOf = deadlineOf;
        this.clock = clock;
    }

    Optional<T> get(String key) {
        return Optional.ofNullable(getAll(List.of(key)).get(key));
    }

    Map<String, T> getAll(Collection<String> keys) {
        return Await.result(records.get(table, keys)).stream()
                .filter(this::isLive)
                .collect(Collectors.toMap(Records.Stored::key, row -> Json.read(row.value(), type)));
    }

    int count() {
        return Await.result(records.count(table));
    }

    /** By compare-and-set. A record past its deadline counts as absent. */
    LiveTable.Change<T> update(String key, LiveTable.Edit<T> edit) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Optional<Records.Stored> row =
                    Await.result(records.get(table, List.of(key))).stream().findFirst();
            long version = row.map(Records.Stored::version).orElse(Records.ABSENT);
            T before = row.filter(this::isLive)
                    .map(live -> Json.read(live.value(), type))
                    .orElse(null);
            T after = edit.apply(before);
            if (Objects.equals(before, after)) {
                return new LiveTable.Change<>(key, before, after, version);
            }
            version = Await.result(
                    after == null
                            ? records.replace(table, key, version, null, Records.NEVER)
                            : records.replace(table, key, version, Json.text(after), deadlineOf.apply(after)));
            if (version != Records.ABSENT) {
                return new LiveTable.Change<>(key, before, after, version);
            }
        }
        throw Refusal.unavailable("Too many changes to one negotiation at once.");
    }

    private boolean isLive(Records.Stored row) {
        return row.deadline().isAfter(clock.instant());
    }

    void sweep() {
        for (Records.Stored row : Await.result(records.due(table, clock.instant()))) {
            Await.result(records.replace(table, row.key(), row.version(), null, Records.NEVER));
        }
    }
}
