package dev.rejoin.lobby.overview;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.lobby.room.RoomService;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.platform.time.Subscriptions;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** Each game's totals. Every replica reports the whole, so take their maximum and not their sum. */
@Component
class LobbyGauges {
    private final MeterRegistry meters;
    private final GameCatalogue catalogue;

    LobbyGauges(
            MeterRegistry meters,
            GameCatalogue catalogue,
            Subscriptions subscriptions,
            RoomService rooms,
            ServerList servers) {
        this.meters = meters;
        this.catalogue = catalogue;
        subscriptions.add(() -> catalogue.watch(added -> {
            register("rejoin.servers", added.id(), game -> servers.count(game));
            register(
                    "rejoin.room.members",
                    added.id(),
                    game -> rooms.headcounts(game).values().stream()
                            .mapToLong(count -> count)
                            .sum());
        }));
    }

    private void register(String name, String gameId, ToLongFunction<Game> count) {
        if (meters.find(name).tag("game", gameId).gauge() == null) {
            Gauge.builder(
                            name,
                            () -> catalogue.byId(gameId).map(count::applyAsLong).orElse(0L))
                    .tag("game", gameId)
                    .register(meters);
        }
    }
}
