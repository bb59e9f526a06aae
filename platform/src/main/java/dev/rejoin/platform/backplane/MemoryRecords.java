package dev.rejoin.platform.backplane;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.platform.time.Running;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

final class MemoryRecords implements Records {
    private final Map<Table, Map<String, Stored>> tables = new ConcurrentHashMap<>();
    private final Watchers<Records.Listener> watchers = new Watchers<>();
    private long lastVersion = ABSENT;

    @Override
    public CompletableFuture<List<Stored>> get(Table table, Collection<String> keys) {
        Map<String, Stored> rows = rows(table);
        List<Stored> found = new ArrayList<>();
        for (String key : keys) {
            Stored row = rows.get(key);
            if (row != null) {
                found.add(row);
            }
        }
        return completedFuture(found);
    }

    @Override
    public CompletableFuture<List<Stored>> list(Table table) {
        return completedFuture(List.copyOf(rows(table).values()));
    }

    @Override
    public CompletableFuture<Integer> count(Table table) {
        return completedFuture(rows(table).size());
    }

    @Override
    public CompletableFuture<List<Stored>> due(Table table, Instant now) {
        return completedFuture(rows(table).values().stream()
                .filter(row -> !row.deadline().isAfter(now))
                .toList());
    }

    /** Listeners are told under the lock, which is what keeps the feed in order. */
    @Override
    public synchronized CompletableFuture<Long> replace(
            Table table, String key, long expectedVersion, @Nullable String value, Instant deadline) {
        Map<String, Stored> rows = rows(table);
        Stored current = rows.get(key);
        if ((current == null ? ABSENT : current.version()) != expectedVersion) {
            return completedFuture(ABSENT);
        }
        long version = ++lastVersion;
        if (value == null) {
            rows.remove(key);
        } else {
            rows.put(key, new Stored(key, value, version, deadline));
        }
        Change change = new Change(table, key, current == null ? null : current.value(), value, version);
        watchers.of(table.name()).forEach(listener -> listener.changed(change));
        return completedFuture(version);
    }

    @Override
    public CompletableFuture<Void> extend(Table table, String key, Instant deadline) {
        rows(table)
                .computeIfPresent(
                        key,
                        (unused, row) -> deadline.isAfter(row.deadline())
                                ? new Stored(key, row.value(), row.version(), deadline)
                                : row);
        return completedFuture(null);
    }

    @Override
    public Running watch(String tableName, Records.Listener listener) {
        return watchers.add(tableName, listener);
    }

    synchronized void clear() {
        tables.clear();
        watchers.all().forEach(Records.Listener::lost);
    }

    private Map<String, Stored> rows(Table table) {
        return tables.computeIfAbsent(table, unused -> new ConcurrentHashMap<>());
    }
}
