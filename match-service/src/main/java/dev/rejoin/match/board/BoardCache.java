package dev.rejoin.match.board;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.match.entry.BoardFiller;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.time.Threads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds the boards of each game with a database that has been asked about, and lets one thread at a time at them. */
@Component
class BoardCache {
    private static final Duration REFRESH_WAIT = Duration.ofMillis(500);
    /** How long a request waits for memory, if the database can answer it too. */
    private static final Duration BUSY_WAIT = Duration.ofMillis(250);

    /** How long any other waits for a load. */
    private static final Duration LOAD_WAIT = Duration.ofSeconds(10);

    private static final ThreadFactory LOADERS = Threads.named("board-load");
    private static final Logger log = LoggerFactory.getLogger(BoardCache.class);

    private final Function<Game, GameBoards> newBoards;
    private final IndexedBoards indexed;
    private final RevisionCounter revisionCounter;
    private final GameCatalogue catalogue;
    private final Clock clock;
    private final Map<String, CachedBoards> games = new ConcurrentHashMap<>();

    private final Set<String> loading = ConcurrentHashMap.newKeySet();

    private record CachedBoards(RatingRules.Scheme scheme, GameBoards boards, Lock lock, AtomicBoolean written) {}

    BoardCache(
            BoardSource source,
            IndexedBoards indexed,
            BoardFiller filler,
            RatingSchemes schemes,
            RevisionCounter revisionCounter,
            GameCatalogue catalogue,
            Clock clock) {
        this.newBoards = game -> new GameBoards(source, filler, schemes.of(game));
        this.revisionCounter = revisionCounter;
        this.indexed = indexed;
        this.catalogue = catalogue;
        this.clock = clock;
        revisionCounter.watch(game -> Optional.ofNullable(games.get(game.id()))
                .ifPresent(cached -> cached.written().set(true)));
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void refresh() {
        Independently.forEach(games.keySet(), this::refresh);
    }

    /** Reads boards that hold every result that was acknowledged before this call, by whichever replica. */
    <T> T read(Game game, Function<GameBoards, T> query) {
        return tryRead(game, LOAD_WAIT, boards -> Optional.of(query.apply(boards)))
                .orElseThrow(BoardCache::beingLoaded);
    }

    /**
     * As {@link #read}, but empty in place of a long wait, as {@link IndexedBoards} can answer too. A large board is
     * then loaded in the background.
     */
    <T> Optional<T> readIfLoaded(Game game, BoardId board, Function<GameBoards, T> query) {
        CachedBoards cached = games.get(game.id());
        if (board.equals(BoardId.RATING) && cached != null && cached.boards().holdsRatings()) {
            // Waiting costs less than having the database rate everyone.
            return Optional.of(read(game, query));
        }
        return tryRead(game, BUSY_WAIT, boards -> {
            if (boards.holds(board) || !indexed.isLarge(game, board)) {
                return Optional.of(query.apply(boards));
            }
            if (loading.add(game.id())) {
                LOADERS.newThread(() -> load(game, board)).start();
            }
            return Optional.empty();
        });
    }

    static Refusal beingLoaded() {
        return Refusal.unavailable("The game's boards are being loaded.");
    }

    /** After a failure, the next request starts it again. */
    private void load(Game game, BoardId board) {
        try {
            read(game, boards -> boards.rankingWithRatings(game, board, clock.instant()));
        } catch (Refusal databaseDown) {
            log.debug("A board of {} was not loaded", game.id(), databaseDown);
        } finally {
            loading.remove(game.id());
        }
    }

    private <T> Optional<T> tryRead(Game game, Duration wait, Function<GameBoards, Optional<T>> query) {
        Instant now = clock.instant();
        long head = revisionCounter.head(game);
        // Each scheme stores ratings of its own, so another one is loaded afresh.
        RatingRules.Scheme scheme = game.rating().scheme();
        CachedBoards cached = catalogue.hasDatabase(game)
                ? games.compute(
                        game.id(), (id, held) -> held != null && held.scheme() == scheme ? held : unloaded(game))
                : unloaded(game);
        if (!acquire(cached.lock(), wait)) {
            return Optional.empty();
        }
        try {
            cached.boards().catchUp(game, head, now);
            return query.apply(cached.boards());
        } finally {
            cached.lock().unlock();
        }
    }

    /** Spares requests the work. It goes to the database only after a write, so an idle game costs nothing. */
    private void refresh(String gameId) {
        Game game = catalogue.byId(gameId).orElse(null);
        CachedBoards cached = games.get(gameId);
        if (game == null || cached == null) {
            games.remove(gameId);
            return;
        }
        if (!acquire(cached.lock(), REFRESH_WAIT)) {
            // A load is under way. It is no failure, and other games' refresh must not wait for it.
            return;
        }
        try {
            if (cached.written().getAndSet(false)) {
                read(game, boards -> true);
            }
            cached.boards().rerate();
        } finally {
            cached.lock().unlock();
        }
    }

    private CachedBoards unloaded(Game game) {
        return new CachedBoards(
                game.rating().scheme(), newBoards.apply(game), new ReentrantLock(), new AtomicBoolean());
    }

    private static boolean acquire(Lock lock, Duration wait) {
        try {
            return lock.tryLock(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
