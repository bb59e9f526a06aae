package dev.rejoin.motd.adapter.gamespy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.WebFile;
import dev.rejoin.motd.status.GameStatusService;
import dev.rejoin.wire.gamespy.motd.ChecksummedMotd;
import org.springframework.stereotype.Component;

/** Makes the files that a game's titles fetch from their publisher's web server. */
@Component
class WebFiles {
    private final GameStatusService statusService;
    private final MotdFiles uploads;

    WebFiles(GameStatusService statusService, MotdFiles uploads) {
        this.statusService = statusService;
        this.uploads = uploads;
    }

    /** The path is one of the game file's, as it is written there. */
    byte[] listedAs(Game game, String path) {
        return game.gamespy().files().stream()
                .filter(file -> file.path().equals(path))
                .findFirst()
                .map(file -> content(game, file))
                .orElseThrow(() -> Refusal.notFound("This game has no file " + InputChecks.quote(path) + "."));
    }

    byte[] motdDat(Game game) {
        return game.gamespy()
                .file("/motd.dat")
                .map(file -> content(game, file))
                .orElseGet(() -> uploads.get(game).content().array());
    }

    private byte[] content(Game game, WebFile file) {
        return switch (file.form()) {
            case FIXED -> file.fixedContent();
            case MOTD_TEXT -> (motd(game) + "\n").replaceAll("\r?\n", "\r\n").getBytes(UTF_8);
            case MOTD_CHECKSUMMED_TEXT -> ChecksummedMotd.text(motd(game));
            case MOTD_CHECKSUMMED_BINARY ->
                uploads.find(game)
                        .map(upload -> upload.content().array())
                        .filter(upload -> upload.length <= MotdFiles.maxBytes(game))
                        .orElseGet(() -> ChecksummedMotd.binary(motd(game)));
        };
    }

    private String motd(Game game) {
        return statusService.motd(game).text();
    }
}
