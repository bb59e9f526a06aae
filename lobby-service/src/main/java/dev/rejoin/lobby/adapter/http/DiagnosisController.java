package dev.rejoin.lobby.adapter.http;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.lobby.listing.ListingDiagnoses;
import java.net.InetAddress;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DiagnosisController {
    private final ListingDiagnoses diagnoses;

    record Answer(String ip, List<ListingDiagnoses.Diagnosis> servers) {}

    DiagnosisController(ListingDiagnoses diagnoses) {
        this.diagnoses = diagnoses;
    }

    @GetMapping("/v1/diagnosis")
    Answer diagnose(Game game, InetAddress asker) {
        return new Answer(IpAddresses.format(asker), diagnoses.of(game, asker));
    }
}
