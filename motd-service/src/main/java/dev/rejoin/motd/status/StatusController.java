package dev.rejoin.motd.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Availability;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StatusController {
    private static final MediaType PLAIN_TEXT = new MediaType(MediaType.TEXT_PLAIN, UTF_8);

    private final Notices notices;

    StatusController(Notices notices) {
        this.notices = notices;
    }

    @GetMapping("/v1/availability")
    Availability availability(Game game) {
        return notices.availability(game);
    }

    @GetMapping("/v1/motd")
    Motd motd(Game game) {
        return notices.motd(game);
    }

    @GetMapping("/motd.txt")
    ResponseEntity<byte[]> motdAsText(Game game) {
        return ResponseEntity.ok()
                .contentType(PLAIN_TEXT)
                .body(notices.motd(game).bytes(requireNonNullElse(game.gamespy().motdBytes(), Integer.MAX_VALUE)));
    }
}
