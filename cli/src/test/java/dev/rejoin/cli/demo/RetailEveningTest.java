package dev.rejoin.cli.demo;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.cli.Deployment;
import dev.rejoin.platform.net.Port;
import dev.rejoin.testkit.TestGames;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class RetailEveningTest {
    @Test
    void twoRetailPlayersSpendAnEveningOnline() throws IOException {
        String game = Deployment.newGame(TestGames::retailCopyOfThug2);
        Venue venue = Venue.of(Deployment.instance().url(), game);
        RetailStory.assertPlays(Files.readString(Deployment.fileOf(game)), venue, venue);
    }

    @Test
    void theDemoStopsWhereTheGameWouldCrash() throws IOException {
        String game = Deployment.newGame(id -> TestGames.retailCopyOfThug2(id).replace("mapname: 31, ", ""));
        Venue venue = Venue.of(Deployment.instance().url(), game);
        assertThatThrownBy(() -> RetailStory.assertPlays(Files.readString(Deployment.fileOf(game)), venue, venue))
                .cause()
                .hasMessageContaining("mapname to fit the game's 32 bytes");
    }

    @Test
    void whatARetailGameCannotUseIsNamed() throws IOException {
        URI gateway = Deployment.instance().url();
        Deployment.run("demo", "retail", "--url", "https://" + gateway.getAuthority())
                .expectFailure("no TLS");
        Venue withoutTitles = Venue.of(gateway, "quakeworld");
        assertThatThrownBy(() -> withoutTitles.at(Port.GAMESPY_CHAT)).hasMessageContaining("rejoin.ports.gamespy-chat");
    }
}
