package dev.rejoin.lobby.server;

import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.game.Game;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "servers")
class ServersEndpoint {
    private final ServerModeration moderation;

    ServersEndpoint(ServerModeration moderation) {
        this.moderation = moderation;
    }

    @ReadOperation
    Page<ServerModeration.Item> list(@Selector Game game, Paging paging) {
        return moderation.list(game, paging);
    }

    @DeleteOperation
    void delist(@Selector Game game, @Selector String id, @Nullable String reason) {
        moderation.delist(game, id, reason);
    }
}
