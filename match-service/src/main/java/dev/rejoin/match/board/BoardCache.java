package dev.rejoin.match.board;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.match.rating.BestsReader;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.db.GameDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Holds the boards of each game that has been asked about, and lets one thread at a time at them. */
@Component
class BoardCache {
    private static final Duration UPKEEP_WAIT = Duration.ofMillis(500);
    /** How long a request waits for another's first load. */
    private static final Duration WAIT = Duration.ofSeconds(10);

    private final GameDatabase database;
    private final BestsReader reader;
    private final RevisionCounter revisionCounter;
    private final GameCatalogue catalogue;
    private final Clock clock;
    private final Map<String, Kept> games = new ConcurrentHashMap<>();

    private record Kept(GameBoards boards, Lock lock, AtomicBoolean written) {}

    BoardCache(
            GameDatabase database,
            BestsReader reader,
            RevisionCounter revisionCounter,
            GameCatalogue catalogue,
            Clock clock) {
        this.database = database;
        this.reader = reader;
        this.revisionCounter = revisionCounter;
        this.catalogue = catalogue;
        this.clock = clock;
        revisionCounter.watch(game -> Optional.ofNullable(games.get(game.id()))
                .ifPresent(kept -> kept.written().set(true)));
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void keepUp() {
        Independently.forEach(games.keySet(), this::keepUp);
    }

    /** Reads boards that hold every result that was acknowledged before this call, by whichever replica. */
    <T> T read(Game game, Function<GameBoards, T> query) {
        Instant now = clock.instant();
        long head = revisionCounter.head(game);
        Kept kept = games.computeIfAbsent(
                game.id(), id -> new Kept(new GameBoards(database, reader), new ReentrantLock(), new AtomicBoolean()));
        if (!acquire(kept.lock(), WAIT)) {
            throw Refusal.unavailable("The game's boards are being loaded.");
        }
        try {
            kept.boards().catchUp(game, head, now);
            return query.apply(kept.boards());
        } finally {
            kept.lock().unlock();
        }
    }

    /** Spares requests the work. It goes to the database only after a write, so an idle game costs nothing. */
    private void keepUp(String gameId) {
        Game game = catalogue.byId(gameId).orElse(null);
        Kept kept = games.get(gameId);
        if (game == null || kept == null) {
            games.remove(gameId);
            return;
        }
        if (!acquire(kept.lock(), UPKEEP_WAIT)) {
            // A load is under way. It is no failure, and other games' upkeep must not wait for it.
            return;
        }
        try {
            if (kept.written().getAndSet(false)) {
                read(game, boards -> true);
            }
            kept.boards().rerate(game);
        } finally {
            kept.lock().unlock();
        }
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
