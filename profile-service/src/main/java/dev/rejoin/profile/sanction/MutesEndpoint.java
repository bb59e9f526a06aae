package dev.rejoin.profile.sanction;

import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.sanction.Sanction;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "mutes")
class MutesEndpoint {
    private final Sanctioning sanctioning;

    MutesEndpoint(Sanctioning sanctioning) {
        this.sanctioning = sanctioning;
    }

    @ReadOperation
    Page<Sanction> list(@Selector Game game, @Nullable Integer profile, Paging paging) {
        return sanctioning.list(game, Kind.MUTE, profile, paging);
    }

    @WriteOperation
    Sanction impose(@Selector Game game, Sanctioning.Order body) {
        return sanctioning.impose(game, Kind.MUTE, body);
    }

    @DeleteOperation
    void lift(@Selector Game game, @Nullable Integer profile, @Nullable String address) {
        sanctioning.lift(game, Kind.MUTE, profile, address);
    }
}
