package dev.rejoin.profile.session;

import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.time.Subscriptions;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Component;

@Component
class OnlinePlayersGauge {
    OnlinePlayersGauge(
            OnlinePlayers players, GameCatalogue catalogue, Subscriptions subscriptions, MeterRegistry meters) {
        subscriptions.add(() -> catalogue.watch(game -> Gauge.builder(
                        "rejoin.players.online", () -> players.table().count(game))
                .tag("game", game.id())
                .register(meters)));
    }
}
