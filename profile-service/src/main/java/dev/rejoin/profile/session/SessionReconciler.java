package dev.rejoin.profile.session;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.live.Uptime;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Ends sessions that are idle, and makes the backplane agree with the database after a start or a loss. */
@Component
class SessionReconciler {

    private final GameCatalogue catalogue;
    private final GameDatabase database;
    private final SessionRepository repository;
    private final SessionService sessions;
    private final LiveTable<LiveSession> live;
    private final OnlinePlayerSync playerSync;
    private final CompanionSessions companions;
    private final Mailboxes mailboxes;
    private final Uptime uptime;
    private final Clock clock;

    SessionReconciler(
            GameDatabase database,
            SessionRepository repository,
            SessionService sessions,
            LiveSessions live,
            OnlinePlayerSync playerSync,
            CompanionSessions companions,
            Backplane backplane,
            Uptime uptime,
            Clock clock,
            GameCatalogue catalogue) {
        this.database = database;
        this.repository = repository;
        this.sessions = sessions;
        this.live = live.table();
        this.playerSync = playerSync;
        this.companions = companions;
        this.mailboxes = backplane.mailboxes();
        this.uptime = uptime;
        this.clock = clock;
        this.live.watch(LiveTable.Listener.onRefresh(this::restore));
        this.catalogue = catalogue;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        Independently.forEach(catalogue.all(), this::sweep);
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
        playerSync.settle(game, entry.value().profileId(), entry.key());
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
        playerSync.settleAll(game);
    }
}
