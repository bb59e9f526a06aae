package dev.rejoin.cli.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Deployment;
import dev.rejoin.platform.live.App;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asks as a retail game does: HTTP/1.0, under GameSpy's and the publisher's names. */
class OldAddressesTest {
    @Test
    void theQueryPicksTheGameOfTheUsageCountAndTheVersionCheck() throws IOException {
        Counter usage = Deployment.instance()
                .application(App.MOTD)
                .getBean(MeterRegistry.class)
                .counter("rejoin.gamespy.usage", "game", "thug1");
        double before = usage.count();
        for (String query : List.of(
                "productid=10160",
                "productid=10368&gamename=THPS5PC",
                "productid=10160&gamename=",
                "productid=10368")) {
            assertThat(get("motd.gamespy.com", "/motd/motd.asp?userid=1&versionuniqueid=&" + query))
                    .contains(" 200 ");
        }
        assertThat(usage.count()).isEqualTo(before + 3);
        assertThat(get("motd.gamespy.com", "/motd/vercheck.asp?productid=10368&versionuniqueid=1.0 US&distid=0"))
                .endsWith("\r\n\r\n\\newver\\0");
        for (String query : List.of("", "?productid", "?productid=9999999999", "?productid=-1&gamename=%ff")) {
            assertThat(get("motd.gamespy.com", "/motd/vercheck.asp" + query)).contains(" 404 ", "unknown-game");
        }
    }

    @Test
    void motdDatIsWhatTheOperatorUploaded(@TempDir Path folder) throws IOException {
        String game = Deployment.newGame();
        String host = "www." + game + ".example";
        Console admin = new Console();
        byte[] bytes = new byte[32_768];
        new Random(1).nextBytes(bytes);
        Path file = Files.write(folder.resolve("motd.dat"), bytes);
        assertThat(get(host, "/motd.dat")).contains(" 404 ", "motd-file");

        assertThat(admin.ok("motd-file", file)).contains("32768 bytes");
        assertThat(get("shared.example", "/" + admin.game + "pc/motd.dat"))
                .containsIgnoringCase("content-length: 32768")
                .endsWith("\r\n\r\n" + new String(bytes, ISO_8859_1));
        assertThat(get(host, "/motd.dat")).as("another game").contains(" 404 ");

        admin.run("motd-file", Files.write(file, new byte[32_769])).expectFailure("32768 bytes");
        admin.run("motd-file", Files.write(file, new byte[0])).expectFailure("1 to 32768 bytes");
        admin.run("motd-file", folder.resolve("none")).expectFailure("does not exist");
        Deployment.admin()
                .post("/actuator/motdfile/" + admin.game, Map.of("base64", "!"))
                .expectProblem(400, "invalid", "Base64");
        assertThat(admin.json("motd-file").get("bytes").asInt()).isEqualTo(32_768);
        admin.ok("motd-file", "--remove");
        admin.run("motd-file").expectFailure("no motd.dat");
    }

    private static String get(String host, String target) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(Deployment.visitor("thug1").base()).getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream()
                    .write(("GET " + target.replace(" ", "%20") + " HTTP/1.0\r\nHost: " + host + "\r\n\r\n")
                            .getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }
}
