package dev.rejoin.lobby.listing;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import java.net.InetAddress;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DiagnosisController {
    private final Diagnoses diagnoses;

    record Answer(String ip, List<Diagnoses.Diagnosis> servers) {}

    DiagnosisController(Diagnoses diagnoses) {
        this.diagnoses = diagnoses;
    }

    @GetMapping("/v1/diagnosis")
    Answer diagnose(Game game, InetAddress asker) {
        return new Answer(Addresses.format(asker), diagnoses.of(game, asker));
    }
}
