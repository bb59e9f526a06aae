package dev.rejoin.profile.session;

import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.ClientKind;
import dev.rejoin.platform.live.LiveSession;
import dev.rejoin.platform.live.LiveSessions;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.time.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Ends sessions that are idle, and puts the open ones back on the backplane after a loss. */
@Component
class SessionKeeper {
    private static final Duration SWEEP_PERIOD = Duration.ofSeconds(1);

    private final GameDatabase database;
    private final SessionRepository repository;
    private final Sessions sessions;
    private final LiveTable<LiveSession> live;
    private final PlayerRecords playerRecords;
    private final Mailboxes mailboxes;
    private final Uptime uptime;
    private final Clock clock;
    private final Set<String> restoredGames = ConcurrentHashMap.newKeySet();

    SessionKeeper(
            GameDatabase database,
            SessionRepository repository,
            Sessions sessions,
            LiveSessions live,
            PlayerRecords playerRecords,
            Backplane backplane,
            Uptime uptime,
            Clock clock,
            GameCatalogue catalogue,
            Jobs jobs) {
        this.database = database;
        this.repository = repository;
        this.sessions = sessions;
        this.live = live.table();
        this.playerRecords = playerRecords;
        this.mailboxes = backplane.mailboxes();
        this.uptime = uptime;
        this.clock = clock;
        this.live.watch(LiveTable.Listener.onRefresh(this::restore));
        jobs.everyFor("sweep-sessions", SWEEP_PERIOD, catalogue::all, this::sweep);
    }

    private void sweep(Game game) {
        List<LiveSession> expired = new ArrayList<>();
        for (LiveTable.Entry<LiveSession> due : live.due(game, clock.instant())) {
            LiveSession session = due.value();
            if (!session.active()) {
                database.change(game, () -> repository.forget(session.id()));
                takeOffBackplane(game, due);
            } else if (uptime.covers(App.GATEWAY, session.client().idleTime())) {
                if (session.client() == ClientKind.COMPANION) {
                    database.change(game, () -> repository.markSeen(session.id(), clock.instant()));
                    takeOffBackplane(game, due);
                } else {
                    expired.add(session);
                }
            }
        }
        sessions.close(game, expired.stream().map(LiveSession::id).toList(), CloseReason.EXPIRED);
        // Normally done by now. Not so if the database was restored from a backup that lacks the session.
        expired.stream()
                .filter(session ->
                        live.get(game, session.id()).filter(LiveSession::active).isPresent())
                .forEach(session -> sessions.publish(game, session.closed(CloseReason.EXPIRED.wireName())));
    }

    private void takeOffBackplane(Game game, LiveTable.Entry<LiveSession> entry) {
        Await.result(mailboxes.drop(entry.key()));
        live.removeIfUnchanged(game, entry);
        playerRecords.settle(game, entry.value().profileId(), entry.key());
    }

    /** Each session gets a whole idle time in which to come back. Companions resume by their next request. */
    private void restore(Game game) {
        boolean coldStart = !restoredGames.contains(game.id()) && live.count(game) == 0;
        database.change(game, () -> {
            if (coldStart) {
                repository.discountDowntime(clock.instant());
            }
            repository.forgetClosed(clock.instant().minus(LiveSessions.CLOSED_MEMORY));
        });
        restoredGames.add(game.id());
        for (ClientKind client : List.of(ClientKind.GAME, ClientKind.SERVER)) {
            for (LiveSession session : sessions.allOpen(game, client)) {
                if (live.get(game, session.id()).isEmpty()) {
                    sessions.publish(game, session);
                }
            }
        }
        playerRecords.settleAll(game);
    }
}
