package dev.rejoin.lobby.state;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.LiveTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This replica's copy of a table, which costs no round trip to read. It has the replica's own writes at once, and the
 * others' when the change feed tells of them.
 *
 * <p>A change is only a hint to read the record again, under the copy's lock. So it does not matter in which order
 * writes, the feed and a refresh arrive: the last to run has read the newest state.
 */
public final class Mirror<T> {
    private final LiveTable<T> table;
    private final Map<String, Copy> copies = new ConcurrentHashMap<>();

    private final List<LiveTable.Listener<T>> listeners = new CopyOnWriteArrayList<>();

    public Mirror(LiveTable<T> table) {
        this.table = table;
        table.watch(new LiveTable.Listener<>() {
            @Override
            public void changed(Game game, LiveTable.Change<T> change) {
                copyOf(game).follow(game, change);
                listeners.forEach(listener -> listener.changed(game, change));
            }

            @Override
            public void refresh(Game game) {
                copyOf(game).load(game);
                listeners.forEach(listener -> listener.refresh(game));
            }
        });
    }

    /** In no order. */
    public Stream<T> all(Game game) {
        return copyOf(game).rows(game).values().stream().map(LiveTable.Entry::value);
    }

    public Optional<T> held(Game game, String key) {
        return Optional.ofNullable(copyOf(game).rows(game).get(key)).map(LiveTable.Entry::value);
    }

    /** As {@link LiveTable#watch}, but a call comes only once this copy shows its change. */
    public void watch(LiveTable.Listener<T> listener) {
        listeners.add(listener);
    }

    public boolean has(Game game, String key) {
        return copyOf(game).rows(game).containsKey(key);
    }

    /** Never blocks, and so finds nothing before the first refresh. */
    public Optional<T> peek(Game game, String key) {
        return Optional.ofNullable(copyOf(game).loaded)
                .map(rows -> rows.get(key))
                .map(LiveTable.Entry::value);
    }

    /** Asks the backplane, so it is never behind another replica. */
    public Optional<T> current(Game game, String key) {
        return table.get(game, key);
    }

    /** As {@link LiveTable#update}. */
    public LiveTable.Change<T> update(Game game, String key, LiveTable.Edit<T> edit) {
        LiveTable.Change<T> change = table.update(game, key, edit);
        copyOf(game).follow(game, change);
        return change;
    }

    private Copy copyOf(Game game) {
        return copies.computeIfAbsent(game.id(), unused -> new Copy());
    }

    private final class Copy {
        private volatile @Nullable Map<String, LiveTable.Entry<T>> loaded;

        /** A request may come before the first refresh. */
        Map<String, LiveTable.Entry<T>> rows(Game game) {
            Map<String, LiveTable.Entry<T>> rows = loaded;
            return rows != null ? rows : load(game);
        }

        synchronized Map<String, LiveTable.Entry<T>> load(Game game) {
            Map<String, LiveTable.Entry<T>> rows = new ConcurrentHashMap<>();
            table.list(game).forEach(entry -> rows.put(entry.key(), entry));
            loaded = rows;
            return rows;
        }

        synchronized void follow(Game game, LiveTable.Change<T> change) {
            Map<String, LiveTable.Entry<T>> rows = rows(game);
            LiveTable.Entry<T> held = rows.get(change.key());
            if (held == null || held.version() != change.version()) {
                Await.result(table.entry(game, change.key()))
                        .ifPresentOrElse(entry -> rows.put(entry.key(), entry), () -> rows.remove(change.key()));
            }
        }
    }
}
