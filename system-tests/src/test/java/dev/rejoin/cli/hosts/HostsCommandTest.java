package dev.rejoin.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Deployment;
import dev.rejoin.contracts.game.ShippedGames;
import dev.rejoin.testkit.TestGames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostsCommandTest {
    @TempDir
    Path folder;

    @Test
    void everyNameOfTheShippedTitlesIsPrintedOnce() {
        assertThat(hosts("203.0.113.7", "--games", "../games").lines().toList())
                .doesNotHaveDuplicates()
                .contains(
                        "203.0.113.7 peerchat.gamespy.com",
                        "203.0.113.7 thps6pc.ms16.gamespy.com",
                        "203.0.113.7 thps5ps2.ms1.gamespy.com",
                        "203.0.113.7 thps6ps2.natneg3.gamespy.com",
                        "203.0.113.7 www.thugonline.com")
                .noneMatch(line -> line.contains("gmtest"));
        assertThat(hosts()).contains("127.0.0.1 thps6pc.available.gamespy.com");
    }

    @Test
    void theExampleIsServedOnceItIsCopied() throws IOException {
        assertThat(ShippedGames.catalogue().byGamename("gmtest")).isEmpty();
        Files.copy(
                Path.of("../games/examples/gmtest.yaml"),
                Files.createDirectory(folder.resolve("games")).resolve("gmtest.yaml"));

        assertThat(hosts("--data", folder.toString(), "--format", "zone", "192.0.2.1", "192.0.2.2", "192.0.2.3"))
                .startsWith("; ")
                .contains(
                        "gmtest.ms8.gamespy.com. 300 IN A 192.0.2.1",
                        "gmtest.natneg2.gamespy.com. 300 IN A 192.0.2.2",
                        "\nnatneg3.gamespy.com. 300 IN A 192.0.2.3");
        assertThat(hosts("--data", folder.toString(), "--format", "dnsmasq", "192.0.2.1", "192.0.2.2"))
                .contains("host-record=natneg1.gamespy.com,192.0.2.1", "host-record=natneg3.gamespy.com,192.0.2.2");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        for (String wrong : List.of("0.0.0.0", "2001:db8::7", "play.example.org")) {
            Deployment.Outcome outcome = Deployment.run("hosts", wrong);
            assertThat(outcome.status()).isEqualTo(2);
            assertThat(outcome.err()).contains("IPv4 address", wrong);
        }
        Deployment.run("hosts", "--games", folder.resolve("none").toString()).expectFailure("is not a folder");
        Deployment.run("hosts", "--games", folder.toString()).expectFailure("No game file has 'gamespy.titles'");
        Files.writeString(folder.resolve("good.yaml"), TestGames.shippedFile("thug1"));
        Files.writeString(folder.resolve("bad.yaml"), "id: bad");
        Deployment.Outcome partial = Deployment.run("hosts", "--games", folder.toString());
        assertThat(partial.status()).isEqualTo(1);
        assertThat(partial.err()).contains("bad.yaml:1");
        assertThat(partial.out()).contains("thps5pc.master.gamespy.com");
    }

    private static String hosts(String... arguments) {
        return Deployment.run(
                        Stream.concat(Stream.of("hosts"), Stream.of(arguments)).toArray(String[]::new))
                .expectSuccess();
    }
}
