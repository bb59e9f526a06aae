package dev.rejoin.simulation.demo;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.cli.Deployment;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.testkit.TestGames;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class RetailDemoTest {
    @Test
    void twoRetailPlayersSpendAnEveningOnline() throws IOException {
        String game = Deployment.newGame(TestGames::retailCopyOfThug2);
        RetailEndpoints retailEndpoints =
                RetailEndpoints.of(Deployment.instance().url(), game);
        RetailTranscript.assertPlays(Files.readString(Deployment.fileOf(game)), retailEndpoints, retailEndpoints);
    }

    @Test
    void theDemoStopsWhereTheGameWouldCrash() throws IOException {
        String game = Deployment.newGame(id -> TestGames.retailCopyOfThug2(id).replace("mapname: 31, ", ""));
        RetailEndpoints retailEndpoints =
                RetailEndpoints.of(Deployment.instance().url(), game);
        assertThatThrownBy(() -> RetailTranscript.assertPlays(
                        Files.readString(Deployment.fileOf(game)), retailEndpoints, retailEndpoints))
                .cause()
                .hasMessageContaining("mapname to fit the game's 32 bytes");
    }

    @Test
    void whatARetailGameCannotUseIsNamed() throws IOException {
        URI gateway = Deployment.instance().url();
        Deployment.run("demo", "retail", "--url", "https://" + gateway.getAuthority())
                .expectFailure("no TLS");
        RetailEndpoints withoutTitles = RetailEndpoints.of(gateway, "quakeworld");
        assertThatThrownBy(() -> withoutTitles.at(WellKnownPort.GAMESPY_CHAT))
                .hasMessageContaining("rejoin.ports.gamespy-chat");
    }
}
