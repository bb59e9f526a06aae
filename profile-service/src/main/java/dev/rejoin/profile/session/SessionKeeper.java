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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Ends sessions that are idle, and makes the backplane agree with the database after a start or a loss. */
@Component
class SessionKeeper {
    private static final Duration SWEEP_PERIOD = Duration.ofSeconds(1);

    private final GameDatabase database;
    private final SessionRepository repository;
    private final Sessions sessions;
    private final LiveTable<LiveSession> live;
    private final PlayerRecords playerRecords;
    private final Companions companions;
    private final Mailboxes mailboxes;
    private final Uptime uptime;
    private final Clock clock;

    SessionKeeper(
            GameDatabase database,
            SessionRepository repository,
            Sessions sessions,
            LiveSessions live,
            PlayerRecords playerRecords,
            Companions companions,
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
        this.companions = companions;
        this.mailboxes = backplane.mailboxes();
        this.uptime = uptime;
        this.clock = clock;
        this.live.watch(LiveTable.Listener.onRefresh(this::restore));
        jobs.everyFor("sweep-sessions", SWEEP_PERIOD, catalogue::all, this::sweep);
    }

    private void sweep(Game game) {
        List<String> expired = new ArrayList<>();
        for (LiveTable.Entry<LiveSession> due : live.due(game, clock.instant())) {
            LiveSession session = due.value();
            if (!session.active()) {
                database.change(game, () -> repository.forget(session.id()));
                takeOffBackplane(game, due);
            } else if (uptime.covers(App.GATEWAY, session.client().idleTime())) {
                if (session.client() == ClientKind.COMPANION) {
                    companions.markSeen(game, List.of(session.id()));
                    takeOffBackplane(game, due);
                } else {
                    expired.add(session.id());
                }
            }
        }
        sessions.close(game, expired, CloseReason.EXPIRED);
    }

    private void takeOffBackplane(Game game, LiveTable.Entry<LiveSession> entry) {
        Await.result(mailboxes.drop(entry.key()));
        if (!live.removeIfUnchanged(game, entry) && live.get(game, entry.key()).isPresent()) {
            // Another replica came first, and the companion has resumed since.
            Await.result(mailboxes.open(entry.key()));
        }
        playerRecords.settle(game, entry.value().profileId(), entry.key());
    }

    /** Each session gets a whole idle time in which to come back. Companions resume by their next request. */
    private void restore(Game game) {
        companions.forgetExpired(game);
        database.change(game, () -> repository.forgetClosed(clock.instant().minus(LiveSessions.CLOSED_MEMORY)));
        Set<String> stored = new HashSet<>();
        for (ClientKind client : List.of(ClientKind.GAME, ClientKind.SERVER)) {
            for (LiveSession session : sessions.allOpen(game, client)) {
                stored.add(session.id());
                if (live.get(game, session.id()).isEmpty()) {
                    sessions.publish(game, session);
                }
            }
        }
        live.list(game).stream()
                .filter(entry -> entry.value().active() && !stored.contains(entry.key()))
                .forEach(entry -> sessions.closeUnlessStored(game, entry.key()));
        playerRecords.settleAll(game);
    }
}
