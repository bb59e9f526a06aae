package dev.rejoin.motd.status;

import dev.rejoin.platform.game.Game;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "notices")
class NoticesEndpoint {
    private final Announcer announcer;

    record Draft(@Nullable String text) {}

    NoticesEndpoint(Announcer announcer) {
        this.announcer = announcer;
    }

    @WriteOperation
    Announcer.Sent send(@Selector Game game, Draft body) {
        return announcer.announce(game, body.text());
    }
}
