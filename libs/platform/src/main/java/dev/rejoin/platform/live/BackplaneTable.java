package dev.rejoin.platform.live;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.platform.backplane.Records;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

final class BackplaneTable<T> implements LiveTable<T> {
    /** Each round of a contended update has a winner, so this is how many may overtake one writer. */
    private static final int MAX_ROUNDS = 1000;

    private final BackplaneTables tables;
    private final Records records;
    private final String name;
    private final RecordDecoder<T> decoder;
    private final Function<T, Instant> deadlineOf;

    BackplaneTable(BackplaneTables tables, String name, Class<T> type, Function<T, Instant> deadlineOf) {
        this.tables = tables;
        this.records = tables.records();
        this.name = name;
        this.decoder = new RecordDecoder<>(type);
        this.deadlineOf = deadlineOf;
    }

    @Override
    public Optional<T> get(Game game, String key) {
        return Await.result(entry(game, key)).map(Entry::value);
    }

    @Override
    public CompletableFuture<Optional<Entry<T>>> entry(Game game, String key) {
        return records.get(table(game), List.of(key))
                .thenApply(rows -> rows.isEmpty() ? Optional.empty() : Optional.of(decode(game, rows.get(0))));
    }

    @Override
    public List<T> getAll(Game game, Collection<String> keys) {
        return Await.result(records.get(table(game), keys)).stream()
                .map(row -> decoder.read(game.id(), row.key(), row.document()))
                .toList();
    }

    @Override
    public List<Entry<T>> list(Game game) {
        return Await.result(records.list(table(game))).stream()
                .map(row -> decode(game, row))
                .toList();
    }

    @Override
    public int count(Game game) {
        return Await.result(records.count(table(game)));
    }

    @Override
    public List<Entry<T>> due(Game game, Instant now) {
        return Await.result(records.due(table(game), now)).stream()
                .map(row -> decode(game, row))
                .toList();
    }

    @Override
    public Change<T> update(Game game, String key, Edit<T> edit) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Optional<Entry<T>> current = Await.result(entry(game, key));
            T before = current.map(Entry::value).orElse(null);
            long expected = current.map(Entry::version).orElse(Records.ABSENT);
            T after = edit.apply(before);
            if (Objects.equals(before, after)) {
                return new Change<>(key, before, after, expected);
            }
            long version = Await.result(
                    after == null
                            ? records.replace(table(game), key, expected, null, Records.NEVER)
                            : records.replace(table(game), key, expected, Json.text(after), deadlineOf.apply(after)));
            if (version != Records.ABSENT) {
                return new Change<>(key, before, after, version);
            }
        }
        throw Refusal.unavailable("Too many changes to " + name + " at once.");
    }

    @Override
    public Change<T> put(Game game, String key, T value) {
        return update(game, key, current -> value);
    }

    @Override
    public Change<T> remove(Game game, String key) {
        return update(game, key, current -> null);
    }

    @Override
    public boolean removeIfUnchanged(Game game, Entry<T> entry) {
        return Await.result(records.replace(table(game), entry.key(), entry.version(), null, Records.NEVER))
                != Records.ABSENT;
    }

    @Override
    public CompletableFuture<Void> extend(Game game, String key, Instant deadline) {
        return records.extend(table(game), key, deadline);
    }

    @Override
    public void watch(Listener<T> listener) {
        tables.follow(name, decoder, listener);
    }

    private Records.Table table(Game game) {
        return new Records.Table(game.id(), name);
    }

    private Entry<T> decode(Game game, Records.Stored row) {
        return new Entry<>(
                row.key(), decoder.read(game.id(), row.key(), row.document()), row.version(), row.deadline());
    }
}
