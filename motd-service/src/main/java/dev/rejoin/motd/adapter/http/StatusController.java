package dev.rejoin.motd.adapter.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.state.Availability;
import dev.rejoin.motd.status.GameStatusService;
import dev.rejoin.motd.status.Motd;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StatusController {
    private static final MediaType PLAIN_TEXT = new MediaType(MediaType.TEXT_PLAIN, UTF_8);

    private final GameStatusService statusService;

    StatusController(GameStatusService statusService) {
        this.statusService = statusService;
    }

    @GetMapping("/v1/availability")
    Availability availability(Game game) {
        return statusService.availability(game);
    }

    @GetMapping("/v1/motd")
    Motd motd(Game game) {
        return statusService.motd(game);
    }

    @GetMapping("/motd.txt")
    ResponseEntity<byte[]> motdAsText(Game game) {
        return ResponseEntity.ok()
                .contentType(PLAIN_TEXT)
                .body(statusService
                        .motd(game)
                        .bytes(requireNonNullElse(game.gamespy().motdBytes(), Integer.MAX_VALUE)));
    }
}
