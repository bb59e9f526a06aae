package dev.rejoin.lobby.server;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.time.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Delists the servers that have missed three heartbeats. */
@Component
class Silence {
    /** Three heartbeats of a minute, and time for the third to arrive. */
    private static final Duration LONGEST = Duration.ofSeconds(185);

    private static final Duration SWEEP_PERIOD = Duration.ofSeconds(1);

    private final ServerList list;
    private final Uptime uptime;
    private final Clock clock;

    Silence(ServerList list, Uptime uptime, Clock clock, Jobs jobs, GameCatalogue catalogue) {
        this.list = list;
        this.uptime = uptime;
        this.clock = clock;
        jobs.everyFor("silent-servers", SWEEP_PERIOD, catalogue::all, this::sweep);
    }

    private void sweep(Game game) {
        Instant cutoff = clock.instant().minus(LONGEST);
        Predicate<Server> silent = server -> !server.updatedAt().isAfter(cutoff);
        List<Server> due = list.all(game).filter(silent).toList();
        // A heartbeat that we could not have heard was not missed.
        if (due.isEmpty() || !uptime.covers(App.LOBBY, LONGEST)) {
            return;
        }
        boolean gatewayWasUp = uptime.covers(App.GATEWAY, LONGEST);
        for (Server server : due) {
            if (gatewayWasUp || server.protocol() != Protocol.REJOIN) {
                list.removeIf(game, server.id(), silent);
            }
        }
    }
}
