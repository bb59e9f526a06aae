package dev.rejoin.profile.session;

import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.ClientKind;
import dev.rejoin.platform.live.LiveSession;
import dev.rejoin.platform.live.LiveSessions;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.time.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.stereotype.Component;

/** A companion's session outlasts its record on the backplane, so its idle time is counted in the database. */
@Component
class Companions {
    private static final Duration IDLE_TIME = Duration.ofDays(30);
    private static final Duration MARK_PERIOD = Duration.ofHours(1);
    private final GameDatabase database;
    private final SessionRepository repository;
    private final LiveTable<LiveSession> live;
    private final Uptime uptime;
    private final Clock clock;
    private final Instant startedAt;
    private final Map<String, AtomicBoolean> discounted = new ConcurrentHashMap<>();

    Companions(
            GameDatabase database,
            SessionRepository repository,
            LiveSessions live,
            Uptime uptime,
            Clock clock,
            GameCatalogue catalogue,
            Jobs jobs) {
        this.database = database;
        this.repository = repository;
        this.live = live.table();
        this.uptime = uptime;
        this.clock = clock;
        this.startedAt = clock.instant();
        jobs.everyFor("mark-companions", MARK_PERIOD, catalogue::all, this::markActive);
    }

    boolean hasExpired(Game game, String id) {
        discountDowntime(game);
        return database.read(
                game, () -> repository.isIdleCompanion(id, clock.instant().minus(IDLE_TIME)));
    }

    void markSeen(Game game, List<String> ids) {
        if (!ids.isEmpty()) {
            database.change(game, () -> ids.stream().sorted().forEach(id -> repository.markSeen(id, clock.instant())));
        }
    }

    /**
     * If no replica was up when this one started, the time since any session was last seen counts as our downtime.
     * Only the first call for a game does anything, and it must come before any session is judged or stored.
     */
    void discountDowntime(Game game) {
        AtomicBoolean done = discounted.computeIfAbsent(game.id(), id -> new AtomicBoolean());
        synchronized (done) {
            if (!done.get() && !uptime.covers(App.PROFILE, Duration.between(startedAt, clock.instant()))) {
                database.change(game, () -> repository.recordDowntime(clock.instant()));
            }
            done.set(true);
        }
    }

    /** Clears away those that never came back. */
    void forgetExpired(Game game) {
        discountDowntime(game);
        database.change(game, () -> {
            repository.forgetIdleCompanions(clock.instant().minus(IDLE_TIME));
            repository.forgetOldDowntime();
        });
    }

    /** Or one whose event stream has been open for a month would look idle once live state is lost. */
    private void markActive(Game game) {
        markSeen(
                game,
                live.list(game).stream()
                        .map(LiveTable.Entry::value)
                        .filter(session -> session.active() && session.client() == ClientKind.COMPANION)
                        .map(LiveSession::id)
                        .toList());
    }
}
