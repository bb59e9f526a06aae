package dev.rejoin.motd.status;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Availability;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "availability")
class AvailabilityEndpoint {
    private final Notices notices;

    record Change(
            @Nullable String status,
            @Nullable String message,
            @Nullable String until) {}

    AvailabilityEndpoint(Notices notices) {
        this.notices = notices;
    }

    @ReadOperation
    Availability get(@Selector Game game) {
        return notices.availability(game);
    }

    @WriteOperation
    Availability set(@Selector Game game, Change body) {
        Availability availability = new Availability(
                Input.choice("status", body.status(), EnumSet.allOf(Availability.State.class)),
                body.message(),
                Input.optionalTime("until", body.until()));
        notices.setAvailability(game, availability);
        return availability;
    }
}
