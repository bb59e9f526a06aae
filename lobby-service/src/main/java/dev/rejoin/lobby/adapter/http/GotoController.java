package dev.rejoin.lobby.adapter.http;

import dev.rejoin.contracts.session.Caller;
import dev.rejoin.lobby.join.GotoService;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class GotoController {
    private final GotoService gotoService;

    record Destination(@Nullable String server) {}

    GotoController(GotoService gotoService) {
        this.gotoService = gotoService;
    }

    @PostMapping("/v1/sessions/game/goto")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void send(Caller caller, @RequestBody Destination destination) {
        gotoService.send(caller, destination.server());
    }
}
