package dev.rejoin.motd.adapter.gamespy;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.InternalHeaders;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class WebFileController {
    private final WebFiles files;
    private final MeterRegistry meters;

    WebFileController(WebFiles files, MeterRegistry meters) {
        this.files = files;
        this.meters = meters;
    }

    @GetMapping("/motd.dat")
    ResponseEntity<byte[]> motdFile(Game game) {
        return download(files.motdDat(game));
    }

    @GetMapping("/internal/web-files")
    ResponseEntity<byte[]> webFile(Game game, @RequestParam String path) {
        return download(files.listedAs(game, path));
    }

    /** The query identifies the player and their machine. None of it is kept. Old titles do not name their game. */
    @GetMapping("/motd/motd.asp")
    ResponseEntity<Void> usage(@RequestHeader(name = InternalHeaders.GAME, defaultValue = "") String game) {
        meters.counter("rejoin.gamespy.usage", "game", game).increment();
        return ResponseEntity.ok().contentLength(0).build();
    }

    /** Rejoin hands out no patches. */
    @GetMapping("/motd/vercheck.asp")
    ResponseEntity<byte[]> versionCheck() {
        return ResponseEntity.ok().contentType(MediaType.TEXT_PLAIN).body("\\newver\\0".getBytes(US_ASCII));
    }

    private static ResponseEntity<byte[]> download(byte[] content) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .body(content);
    }
}
