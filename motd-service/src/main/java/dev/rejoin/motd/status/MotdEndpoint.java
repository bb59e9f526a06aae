package dev.rejoin.motd.status;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.game.Game;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "motd")
class MotdEndpoint {
    private final Notices notices;

    record Change(@Nullable String text) {}

    MotdEndpoint(Notices notices) {
        this.notices = notices;
    }

    @ReadOperation
    Motd get(@Selector Game game) {
        return notices.motd(game);
    }

    @WriteOperation
    Motd set(@Selector Game game, Change body) {
        notices.setMotd(game, Input.required("text", body.text()));
        return notices.motd(game);
    }

    @DeleteOperation
    void reset(@Selector Game game) {
        notices.resetMotd(game);
    }
}
