package dev.rejoin.match.gamespy;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.Datagram;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.wire.gamespy.stats.KeyRequest;
import java.net.InetAddress;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Approves every CD key. The publishers' lists of keys are gone, so there is nothing to check against. */
@Component
class KeyPort {
    private static final int MAX_BYTES = 1024;
    private final Listeners listeners;
    private final GameCatalogue catalogue;
    private final Sanctions sanctions;
    private final RateLimiter limiter;

    KeyPort(Listeners listeners, GameCatalogue catalogue, Sanctions sanctions, RateLimiter limiter) {
        this.listeners = listeners;
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        this.limiter = limiter;
        listeners.udp(
                Port.GAMESPY_KEYS,
                MAX_BYTES,
                datagram -> KeyRequest.decode(datagram.bytes()).ifPresent(request -> answer(datagram, request)));
    }

    private void answer(Datagram datagram, KeyRequest request) {
        InetAddress from = datagram.from().getAddress();
        catalogue.all().stream()
                .filter(game -> game.gamespy().titles().stream()
                        .anyMatch(title -> Objects.equals(title.gameId(), request.gameId())))
                .forEach(game -> sanctions.requireWelcome(game, from));
        if (limiter.tryTake(Rate.GAMESPY_KEYS_PER_ADDRESS, from)) {
            datagram.reply(request.approval());
        } else {
            listeners.dropped(Port.GAMESPY_KEYS, Code.RATE_LIMITED.wireName());
        }
    }
}
