package dev.rejoin.platform.live;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTable.Change;
import dev.rejoin.contracts.live.LiveTable.Edit;
import dev.rejoin.contracts.live.LiveTable.Entry;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Records;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Typed records of one kind, in one game or in the whole deployment. Its methods are those of {@link LiveTable}, which
 * has one of these for each game.
 */
public final class RecordTable<T> {
    /** Each round of a contended update has a winner, so this is how many may overtake one writer. */
    private static final int MAX_ROUNDS = 1000;

    private final Records records;
    private final Records.Table table;
    private final Function<Records.Stored, T> decode;
    private final Function<T, Instant> deadlineOf;
    private final Predicate<Entry<T>> isPresent;

    RecordTable(
            Records records,
            Records.Table table,
            Function<Records.Stored, T> decode,
            Function<T, Instant> deadlineOf,
            Predicate<Entry<T>> isPresent) {
        this.records = records;
        this.table = table;
        this.decode = decode;
        this.deadlineOf = deadlineOf;
        this.isPresent = isPresent;
    }

    /** For records that belong to no game. One that is past its deadline counts as absent, except to {@link #due} and {@link #has}. */
    public static <T> RecordTable<T> deploymentWide(
            Backplane backplane, String name, Class<T> type, Function<T, Instant> deadlineOf, InstantSource clock) {
        return new RecordTable<>(
                backplane.records(),
                new Records.Table(Records.NO_GAME, name),
                row -> Json.read(row.value(), type),
                deadlineOf,
                entry -> entry.deadline().isAfter(clock.instant()));
    }

    public Optional<T> get(String key) {
        return Await.result(entry(key)).filter(isPresent).map(Entry::value);
    }

    public List<Entry<T>> getAll(Collection<String> keys) {
        return entries(records.get(table, keys)).stream().filter(isPresent).toList();
    }

    public boolean has(String key) {
        return Await.result(entry(key)).isPresent();
    }

    public int count() {
        return Await.result(records.count(table));
    }

    public List<Entry<T>> due(Instant now) {
        return entries(records.due(table, now));
    }

    public void removeDue(Instant now) {
        due(now).forEach(this::removeIfUnchanged);
    }

    public Change<T> update(String key, Edit<T> edit) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Optional<Entry<T>> current = Await.result(entry(key));
            T before = current.filter(isPresent).map(Entry::value).orElse(null);
            long expected = current.map(Entry::version).orElse(Records.ABSENT);
            T after = edit.apply(before);
            if (Objects.equals(before, after)) {
                return new Change<>(key, before, after, expected);
            }
            long version = Await.result(
                    after == null
                            ? records.replace(table, key, expected, null, Records.NEVER)
                            : records.replace(table, key, expected, Json.text(after), deadlineOf.apply(after)));
            if (version != Records.ABSENT) {
                return new Change<>(key, before, after, version);
            }
        }
        throw Refusal.unavailable("Too many changes to " + table.name() + " at once.");
    }

    public boolean removeIfUnchanged(Entry<T> entry) {
        return Await.result(records.replace(table, entry.key(), entry.version(), null, Records.NEVER))
                != Records.ABSENT;
    }

    CompletableFuture<Optional<Entry<T>>> entry(String key) {
        return records.get(table, List.of(key))
                .thenApply(rows -> rows.isEmpty() ? Optional.empty() : Optional.of(entryOf(rows.get(0))));
    }

    List<Entry<T>> list() {
        return entries(records.list(table));
    }

    private List<Entry<T>> entries(CompletableFuture<List<Records.Stored>> rows) {
        return Await.result(rows).stream().map(this::entryOf).toList();
    }

    private Entry<T> entryOf(Records.Stored row) {
        return new Entry<>(row.key(), decode.apply(row), row.version(), row.deadline());
    }
}
