package dev.rejoin.platform.live;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.platform.backplane.Records;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

final class BackplaneTable<T> implements LiveTable<T> {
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
        return in(game).get(key);
    }

    @Override
    public CompletableFuture<Optional<Entry<T>>> entry(Game game, String key) {
        return in(game).entry(key);
    }

    @Override
    public List<T> getAll(Game game, Collection<String> keys) {
        return in(game).getAll(keys).stream().map(Entry::value).toList();
    }

    @Override
    public List<Entry<T>> list(Game game) {
        return in(game).list();
    }

    @Override
    public int count(Game game) {
        return in(game).count();
    }

    @Override
    public List<Entry<T>> due(Game game, Instant now) {
        return in(game).due(now);
    }

    @Override
    public Change<T> update(Game game, String key, Edit<T> edit) {
        return in(game).update(key, edit);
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
        return in(game).removeIfUnchanged(entry);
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

    private RecordTable<T> in(Game game) {
        return new RecordTable<>(
                records,
                table(game),
                row -> decoder.read(game.id(), row.key(), row.document()),
                deadlineOf,
                entry -> true);
    }
}
