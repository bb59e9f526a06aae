package dev.rejoin.platform.live;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.platform.backplane.JsonDocument;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.platform.time.Threads;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands a table's changes to a listener on a thread of its own. Whatever goes wrong ends in a refresh. */
final class ChangeFeed<T> implements Records.Listener, GameCatalogue.UseListener {
    private static final Logger log = LoggerFactory.getLogger(ChangeFeed.class);
    private static final int MAX_BACKLOG = 50_000;

    private final String name;
    private final RecordDecoder<T> decoder;
    private final LiveTable.Listener<T> listener;
    private final GameCatalogue catalogue;
    private final GameUseTracker use;
    private final ThreadPoolExecutor thread;
    private final Set<String> staleGames = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean refreshQueued = new AtomicBoolean();
    private final Set<String> failingGames = new HashSet<>();
    private final Set<String> introducedGames = new HashSet<>();

    ChangeFeed(
            String name,
            RecordDecoder<T> decoder,
            LiveTable.Listener<T> listener,
            GameCatalogue catalogue,
            GameUseTracker use) {
        this.name = name;
        this.decoder = decoder;
        this.listener = listener;
        this.catalogue = catalogue;
        this.use = use;
        this.thread = new ThreadPoolExecutor(
                1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(MAX_BACKLOG), Threads.named("feed-" + name));
    }

    @Override
    public void changed(Records.Change change) {
        String gameId = change.table().game();
        boolean queued = submit(() -> {
            // A change may be the first that this replica hears of its game's use.
            use.keep(gameId);
            if (!introducedGames.contains(gameId)) {
                staleGames.remove(gameId);
                deliver(gameId, this::introduce);
            }
            deliver(
                    gameId,
                    game -> listener.changed(
                            game,
                            new LiveTable.Change<>(
                                    change.key(),
                                    decode(change, change.before()),
                                    decode(change, change.after()),
                                    change.version())));
        });
        if (!queued) {
            staleGames.add(gameId);
        }
    }

    @Override
    public void lost() {
        lostIn(game -> true);
    }

    @Override
    public void lostIn(Predicate<String> games) {
        catalogue.inUse().stream().filter(game -> games.test(game.id())).forEach(this::inUse);
    }

    @Override
    public void inUse(Game game) {
        staleGames.add(game.id());
        refreshStale();
    }

    @Override
    public void idle(String gameId) {
        staleGames.add(gameId);
        refreshStale();
    }

    void refreshStale() {
        if (!staleGames.isEmpty() && !refreshQueued.getAndSet(true) && !submit(this::refreshNow)) {
            refreshQueued.set(false);
        }
    }

    int backlog() {
        return thread.getQueue().size();
    }

    void stop() {
        thread.shutdownNow();
    }

    private void refreshNow() {
        refreshQueued.set(false);
        for (String gameId : List.copyOf(staleGames)) {
            staleGames.remove(gameId);
            if (catalogue.byId(gameId).filter(catalogue::isInUse).isPresent()) {
                deliver(gameId, this::introduce);
            } else {
                introducedGames.remove(gameId);
                failingGames.remove(gameId);
                listener.forget(gameId);
            }
        }
    }

    private void introduce(Game game) {
        introducedGames.add(game.id());
        listener.refresh(game);
    }

    private void deliver(String gameId, Consumer<Game> call) {
        try {
            catalogue.byId(gameId).ifPresent(call);
            failingGames.remove(gameId);
        } catch (RuntimeException e) {
            staleGames.add(gameId);
            if (failingGames.add(gameId) && !thread.isShutdown()) {
                log.warn("Following {} of {} failed, and is tried again", name, gameId, e);
            }
        }
    }

    private boolean submit(Runnable task) {
        try {
            thread.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private @Nullable T decode(Records.Change change, @Nullable JsonDocument document) {
        return document == null ? null : decoder.read(change.table().game(), change.key(), document);
    }
}
