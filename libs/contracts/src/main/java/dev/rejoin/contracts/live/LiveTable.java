package dev.rejoin.contracts.live;

import dev.rejoin.contracts.game.Game;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One kind of record on the backplane, in every game. Values are immutable records that go as JSON. */
public interface LiveTable<T> {
    record Entry<T>(String key, T value, long version, Instant deadline) {}

    /** What a record was and what it is; null where it did not or does not exist. */
    record Change<T>(
            String key, @Nullable T before, @Nullable T after, long version) {
        public boolean changed() {
            return !Objects.equals(before, after);
        }
    }

    /** Gives a record's next value, or null to remove it. It may run more than once, and may throw to refuse. */
    @FunctionalInterface
    interface Edit<T> {
        @Nullable
        T apply(@Nullable T current);
    }

    /** Called on one thread of its own, in order, and may block. */
    interface Listener<T> {
        void changed(Game game, Change<T> change);

        /**
         * Read the game's records afresh. This comes when the game comes into use, after a loss, and when its file
         * changes. Changes that the reading already shows may still follow.
         */
        void refresh(Game game);

        /** Drop what is kept of a game that has gone out of use. Its next change comes after a refresh. */
        default void forget(String gameId) {}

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

    Optional<T> get(Game game, String key);

    /** For the gateway, which must not block. */
    CompletableFuture<Optional<Entry<T>>> entry(Game game, String key);

    /** Those of the records that exist, in one round trip. */
    List<T> getAll(Game game, Collection<String> keys);

    List<Entry<T>> list(Game game);

    int count(Game game);

    /** The records past their deadline. They stay until their owner removes them. */
    List<Entry<T>> due(Game game, Instant now);

    /** Changes one record atomically. An equal value is not written. */
    Change<T> update(Game game, String key, Edit<T> edit);

    default Change<T> put(Game game, String key, T value) {
        return update(game, key, current -> value);
    }

    default Change<T> remove(Game game, String key) {
        return update(game, key, current -> null);
    }

    /** Removes a record unless it has changed since it was read. */
    boolean removeIfUnchanged(Game game, Entry<T> entry);

    /** Removes the records past their deadline, but for those that change meanwhile. */
    default void removeDue(Game game, Instant now) {
        due(game, now).forEach(entry -> removeIfUnchanged(game, entry));
    }

    /** Moves a deadline later, without telling listeners. */
    CompletableFuture<Void> extend(Game game, String key, Instant deadline);

    /** Follows this table while the application runs. Every replica gets every change. */
    void watch(Listener<T> listener);

    /**
     * For the owner of a table that copies stored data: as {@link Listener#refresh}, for the games with a database, and
     * for those whose records here have outlasted theirs. It must not create a database.
     */
    void fillFromDatabase(Consumer<Game> fill);
}
