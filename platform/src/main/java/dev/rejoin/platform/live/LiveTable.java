package dev.rejoin.platform.live;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One kind of record on the backplane, in every game. Values are immutable records that go as JSON. */
public final class LiveTable<T> {
    /** Each round of a contended update has a winner, so this is how many may overtake one writer. */
    private static final int MAX_ROUNDS = 1000;

    private final LiveTables tables;
    private final Records records;
    private final String name;
    private final Decoder<T> decoder;
    private final Function<T, Instant> deadlineOf;

    public record Entry<T>(String key, T value, long version, Instant deadline) {}

    /** What a record was and what it is; null where it did not or does not exist. */
    public record Change<T>(
            String key, @Nullable T before, @Nullable T after, long version) {
        public boolean changed() {
            return !Objects.equals(before, after);
        }
    }

    /** Gives a record's next value, or null to remove it. It may run more than once, and may throw to refuse. */
    @FunctionalInterface
    public interface Edit<T> {
        @Nullable
        T apply(@Nullable T current);
    }

    /** Called on one thread of its own, in order, and may block. */
    public interface Listener<T> {
        void changed(Game game, Change<T> change);

        /**
         * Read the game's records afresh. This comes first, after a loss, and when the game's file changes. Changes
         * that the reading already shows may still follow.
         */
        void refresh(Game game);

        /** For one who keeps nothing, and so has nothing to read afresh. */
        static <T> Listener<T> onChange(BiConsumer<Game, Change<T>> changed) {
            return new Listener<>() {
                @Override
                public void changed(Game game, Change<T> change) {
                    changed.accept(game, change);
                }

                @Override
                public void refresh(Game game) {}
            };
        }

        /** For the owner of a table, which only has to fill it again. */
        static <T> Listener<T> onRefresh(Consumer<Game> refresh) {
            return new Listener<>() {
                @Override
                public void changed(Game game, Change<T> change) {}

                @Override
                public void refresh(Game game) {
                    refresh.accept(game);
                }
            };
        }
    }

    LiveTable(LiveTables tables, String name, Class<T> type, Function<T, Instant> deadlineOf) {
        this.tables = tables;
        this.records = tables.records();
        this.name = name;
        this.decoder = new Decoder<>(type);
        this.deadlineOf = deadlineOf;
    }

    public Optional<T> get(Game game, String key) {
        return Await.result(entry(game, key)).map(Entry::value);
    }

    /** For the gateway, which must not block. */
    public CompletableFuture<Optional<Entry<T>>> entry(Game game, String key) {
        return records.get(table(game), List.of(key))
                .thenApply(rows -> rows.isEmpty() ? Optional.empty() : Optional.of(decode(game, rows.get(0))));
    }

    /** Those of the records that exist, in one round trip. */
    public List<T> getAll(Game game, Collection<String> keys) {
        return Await.result(records.get(table(game), keys)).stream()
                .map(row -> decoder.read(game.id(), row.key(), row.document()))
                .toList();
    }

    public List<Entry<T>> list(Game game) {
        return Await.result(records.list(table(game))).stream()
                .map(row -> decode(game, row))
                .toList();
    }

    public int count(Game game) {
        return Await.result(records.count(table(game)));
    }

    /** The records past their deadline. They stay until their owner removes them. */
    public List<Entry<T>> due(Game game, Instant now) {
        return Await.result(records.due(table(game), now)).stream()
                .map(row -> decode(game, row))
                .toList();
    }

    /** Changes one record atomically. An equal value is not written. */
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

    public Change<T> put(Game game, String key, T value) {
        return update(game, key, current -> value);
    }

    public Change<T> remove(Game game, String key) {
        return update(game, key, current -> null);
    }

    /** Removes a record unless it has changed since it was read. */
    public boolean removeIfUnchanged(Game game, Entry<T> entry) {
        return Await.result(records.replace(table(game), entry.key(), entry.version(), null, Records.NEVER))
                != Records.ABSENT;
    }

    /** Moves a deadline later, without telling listeners. */
    public CompletableFuture<Void> extend(Game game, String key, Instant deadline) {
        return records.extend(table(game), key, deadline);
    }

    /** Follows this table while the application runs. Every replica gets every change. */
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
