package dev.rejoin.motd.retail;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.platform.game.Game;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RetailController {
    private final MotdFiles files;
    private final MeterRegistry meters;

    RetailController(MotdFiles files, MeterRegistry meters) {
        this.files = files;
        this.meters = meters;
    }

    @GetMapping("/motd.dat")
    ResponseEntity<byte[]> motdFile(Game game) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .body(files.get(game).content().array());
    }

    /** The query identifies the player and their machine. None of it is kept. */
    @GetMapping("/motd/motd.asp")
    ResponseEntity<Void> usage(Game game) {
        meters.counter("rejoin.gamespy.usage", "game", game.id()).increment();
        return ResponseEntity.ok().contentLength(0).build();
    }

    /** Rejoin hands out no patches. */
    @GetMapping("/motd/vercheck.asp")
    ResponseEntity<byte[]> versionCheck() {
        return ResponseEntity.ok().contentType(MediaType.TEXT_PLAIN).body("\\newver\\0".getBytes(US_ASCII));
    }
}
