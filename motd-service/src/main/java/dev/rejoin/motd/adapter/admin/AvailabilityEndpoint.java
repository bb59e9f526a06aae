package dev.rejoin.motd.adapter.admin;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.state.Availability;
import dev.rejoin.motd.status.GameStatusService;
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
    private final GameStatusService statusService;

    record Change(
            @Nullable String status,
            @Nullable String message,
            @Nullable String until) {}

    AvailabilityEndpoint(GameStatusService statusService) {
        this.statusService = statusService;
    }

    @ReadOperation
    Availability get(@Selector Game game) {
        return statusService.availability(game);
    }

    @WriteOperation
    Availability set(@Selector Game game, Change body) {
        Availability availability = new Availability(
                InputChecks.choice("status", body.status(), EnumSet.allOf(Availability.State.class)),
                body.message(),
                InputChecks.optionalTime("until", body.until()));
        statusService.setAvailability(game, availability);
        return availability;
    }
}
