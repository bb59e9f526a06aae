package dev.rejoin.motd.adapter.admin;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.motd.status.NoticeBroadcaster;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "notices")
class NoticesEndpoint {
    private final NoticeBroadcaster noticeBroadcaster;

    record Draft(@Nullable String text) {}

    NoticesEndpoint(NoticeBroadcaster noticeBroadcaster) {
        this.noticeBroadcaster = noticeBroadcaster;
    }

    @WriteOperation
    NoticeBroadcaster.Sent send(@Selector Game game, Draft body) {
        return noticeBroadcaster.announce(game, body.text());
    }
}
