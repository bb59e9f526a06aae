package dev.rejoin.platform.db;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.platform.time.Subscriptions;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.TaskScheduler;

/**
 * Makes sure that what must follow a write does follow it, even if the process dies in between. An entry is stored in
 * the write's transaction, and handled after the commit: at least once, and in order within its lane.
 *
 * <p>The schema needs the table {@code outbox (lane text, id bigint generated always as identity, payload text,
 * primary key (lane, id))}.
 */
public final class Outbox {
    private static final Logger log = LoggerFactory.getLogger(Outbox.class);
    private static final Duration RETRY_PERIOD = Duration.ofSeconds(1);
    /** Every so many ticks each lane of a game in use is looked at, for what a replica that died has left in it. */
    private static final int TICKS_PER_SWEEP = 300;

    /** A lane that fails on and off is logged only this often. */
    private static final int QUIET_TICKS = 60;

    private static final int BATCH = 200;

    private final GameDatabase database;
    private final JdbcClient sql;
    private final GameCatalogue catalogue;
    private final Subscriptions subscriptions;
    private final TaskScheduler scheduler;
    private final App app;
    private final MeterRegistry meters;
    private final String table;

    /** Runs outside any transaction, and must bear being given an entry twice. If it throws, it is tried again. */
    @FunctionalInterface
    public interface Handler<T> {
        /** The key is the same each time that this entry is handled. */
        void handle(Game game, T payload, String repeatKey);
    }

    private record Row(long id, String payload) {}

    Outbox(
            App app,
            GameDatabase database,
            JdbcClient sql,
            GameCatalogue catalogue,
            Subscriptions subscriptions,
            TaskScheduler scheduler,
            MeterRegistry meters) {
        this.app = app;
        this.meters = meters;
        this.database = database;
        this.sql = sql;
        this.catalogue = catalogue;
        this.subscriptions = subscriptions;
        this.scheduler = scheduler;
        this.table = app.id() + ".outbox";
    }

    /** The name and the payload's fields are stored, so later versions must go on reading them. */
    public <T> Lane<T> lane(String name, Class<T> type, Handler<T> handler) {
        Lane<T> lane = new Lane<>(name, type, handler);
        Gauge.builder(
                        "rejoin.outbox.held",
                        () -> lane.backlogs.values().stream()
                                .filter(backlog -> backlog.failing)
                                .count())
                .tags("service", app.id(), "lane", name)
                .register(meters);
        subscriptions.add(() -> Subscription.of(scheduler.scheduleWithFixedDelay(
                () -> Independently.forEach(catalogue.withDatabase(), lane::retry),
                scheduler.getClock().instant().plus(RETRY_PERIOD),
                RETRY_PERIOD)));
        return lane;
    }

    /** Entries of one kind. A lane that fails holds up no other. */
    public final class Lane<T> {
        private final String name;
        private final Class<T> type;
        private final Handler<T> handler;
        private final Map<String, Backlog> backlogs = new ConcurrentHashMap<>();

        private Lane(String name, Class<T> type, Handler<T> handler) {
            this.name = name;
            this.type = type;
            this.handler = handler;
        }

        /** Call it inside {@link GameDatabase#write}, which then normally returns with the entry handled. */
        public void add(Game game, T payload) {
            sql.sql("INSERT INTO " + table + " (lane, payload) VALUES (?, ?)")
                    .params(name, Json.text(payload))
                    .update();
            Backlog backlog = backlogOf(game);
            database.afterPossibleCommit(() -> {
                backlog.waiting = true;
                // Writers do not queue up behind a handler that is known to fail.
                // A handler's own entry waits for the next tick, or the entry in hand would be read again.
                if (!backlog.failing && !Thread.holdsLock(backlog)) {
                    drain(game, backlog, false);
                }
            });
        }

        /** Looks at the database only when something may be left there, so an idle game costs nothing. */
        private void retry(Game game) {
            Backlog backlog = backlogOf(game);
            if (backlog.ticks.incrementAndGet() % TICKS_PER_SWEEP == 0) {
                long writes = database.writesTo(game);
                if (backlog.writesAtSweep.getAndSet(writes) != writes) {
                    backlog.waiting = true;
                }
            }
            if (backlog.waiting) {
                drain(game, backlog, true);
            }
        }

        private Backlog backlogOf(Game game) {
            return backlogs.computeIfAbsent(game.id(), id -> new Backlog());
        }

        private void drain(Game game, Backlog backlog, boolean retrying) {
            synchronized (backlog) {
                if (!backlog.waiting || (backlog.failing && !retrying)) {
                    return;
                }
                backlog.waiting = false;
                try {
                    int handled;
                    do {
                        handled = handleBatch(game);
                    } while (handled == BATCH);
                    backlog.failing = false;
                } catch (RuntimeException e) {
                    if (!backlog.failing
                            && backlog.ticks.get() >= backlog.quietUntilTick
                            && subscriptions.isRunning()) {
                        backlog.quietUntilTick = backlog.ticks.get() + QUIET_TICKS;
                        log.warn("The outbox {} of {} is held up, and keeps trying: {}", name, game.id(), e.toString());
                    }
                    backlog.failing = true;
                    backlog.waiting = true;
                }
            }
        }

        private int handleBatch(Game game) {
            List<Row> rows = database.read(
                    game,
                    () -> sql.sql("SELECT id, payload FROM " + table + " WHERE lane = ? ORDER BY id LIMIT " + BATCH)
                            .param(name)
                            .query((row, number) -> new Row(row.getLong(1), row.getString(2)))
                            .list());
            List<Long> handled = new ArrayList<>();
            try {
                for (Row row : rows) {
                    handler.handle(game, Json.read(row.payload(), type), table + "/" + row.id());
                    handled.add(row.id());
                }
            } finally {
                if (!handled.isEmpty()) {
                    database.changeAlone(game, () -> delete(handled));
                }
            }
            return rows.size();
        }

        /**
         * This commit alone does not wait for the disk, as the lane's other writers wait for it. A crash that undoes it
         * only has the entries handled again.
         */
        private void delete(List<Long> ids) {
            sql.sql("DELETE FROM " + table
                            + " USING set_config('synchronous_commit', 'off', true) WHERE lane = ? AND id = ANY (?)")
                    .params(name, SqlArrays.longs(ids))
                    .update();
        }
    }

    private static final class Backlog {
        /** At first, whatever an earlier process left. */
        private volatile boolean waiting = true;

        private volatile boolean failing;
        private int quietUntilTick;
        private final AtomicInteger ticks = new AtomicInteger();
        private final AtomicLong writesAtSweep = new AtomicLong();
    }
}
