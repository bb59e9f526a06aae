package dev.rejoin.lobby.join;

import dev.rejoin.platform.live.Caller;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class GotoController {
    private final Directions directions;

    record Destination(@Nullable String server) {}

    GotoController(Directions directions) {
        this.directions = directions;
    }

    @PostMapping("/v1/sessions/game/goto")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void send(Caller caller, @RequestBody Destination destination) {
        directions.give(caller, destination.server());
    }
}
