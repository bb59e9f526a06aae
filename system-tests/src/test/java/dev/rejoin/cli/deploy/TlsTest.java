package dev.rejoin.cli.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.ChildProcess;
import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.ShippedGames;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.gateway.GatewayApplication;
import dev.rejoin.gateway.connection.PublicPortProperties;
import dev.rejoin.platform.Applications;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.testkit.FreePorts;
import dev.rejoin.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** TLS on one machine, with curl as the player. */
class TlsTest {
    private static final String HOST = "play.example.org";

    @TempDir
    Path folder;

    @Test
    void theGatewaySpeaksTlsItselfAndFollowsARenewal() throws IOException {
        issueCertificate();
        GameCatalogue catalogue = ShippedGames.catalogue();
        Map<String, Object> settings = new HashMap<>(Map.of(
                "rejoin.secret",
                Ids.secret(),
                "rejoin.admin.token",
                Ids.secret(),
                "rejoin.admin.port",
                0,
                "server.port",
                0,
                PublicPortProperties.CERTIFICATE,
                folder.resolve("fullchain.pem"),
                PublicPortProperties.KEY,
                folder.resolve("privkey.pem"),
                "spring.ssl.bundle.watch.file.quiet-period",
                "1s"));
        for (App app : EnumSet.complementOf(EnumSet.of(App.GATEWAY))) {
            settings.put("rejoin.services." + app.id(), "http://127.0.0.1:" + FreePorts.next());
        }
        String[] arguments =
                settings.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new);
        try (ConfigurableApplicationContext gateway = Applications.builder(
                        App.GATEWAY, GatewayApplication.class, catalogue, new MemoryBackplane())
                .run(arguments)) {
            int port = gateway.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
            assertThat(curl("https", port, "/v1/openapi.yaml")).startsWith("openapi:");
            issueCertificate();
            await().atMost(Duration.ofSeconds(60))
                    .pollInterval(Duration.ofSeconds(1))
                    .untilAsserted(() -> assertThat(curl("https", port, "/g/thug2/v1/friends"))
                            .contains("no-session"));
        }
        Files.delete(folder.resolve("privkey.pem"));
        assertThatThrownBy(() -> Applications.builder(App.GATEWAY, GatewayApplication.class)
                        .run(arguments))
                .hasMessageContainingAll(PublicPortProperties.KEY, "missing");
    }

    @Test
    void nginxServesBothSchemesAndPassesOnWhatTheGatewayNeeds() throws IOException {
        issueCertificate();
        int plain = FreePorts.next();
        int secure = FreePorts.next();
        String site = Files.readString(Path.of("../deploy/nginx/rejoin.conf"))
                .replace("127.0.0.1:8080", Deployment.instance().url().getAuthority())
                .replace("listen 80 ", "listen 127.0.0.1:" + plain + " ")
                .replace("listen 443 ", "listen 127.0.0.1:" + secure + " ")
                .replace("/etc/rejoin/tls", folder.toString());
        String ownFolders = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(kind -> kind + "_temp_path " + kind + ";")
                .collect(Collectors.joining());
        Files.writeString(
                folder.resolve("nginx.conf"),
                "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; " + ownFolders + "\n"
                        + site + "}");
        String game = Deployment.newGame();
        HttpPlayer player = HttpPlayer.signUp(Deployment.visitor(game), "Player");
        player.http().put("/v1/rooms/europe/members/me").expect(204);
        player.http()
                .post("/v1/rooms/europe/chat", Map.of("text", "Through nginx"))
                .expect(204);
        try (ChildProcess nginx = new ChildProcess(
                folder,
                Map.of(),
                List.of(
                        Programs.require("nginx", "/usr/sbin").toString(),
                        "-p",
                        folder.toString(),
                        "-e",
                        "stderr",
                        "-c",
                        "nginx.conf"))) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(curl("https", secure, "/v1/games"))
                            .as(nginx.output())
                            .contains("https://" + HOST + ":" + secure + "/g/" + game));
            assertThat(curl("http", plain, "/g/" + game + "/motd.txt", "--http1.0"))
                    .startsWith("Welcome back");
            try (ChildProcess stream = startCurl(
                    "https",
                    secure,
                    "/g/" + game + "/v1/events",
                    "--no-buffer",
                    "-H",
                    "Accept: text/event-stream",
                    "-H",
                    "Authorization: Bearer " + player.token())) {
                stream.awaitOutput("(Through nginx)");
            }
        }
    }

    private void issueCertificate() {
        new ChildProcess(
                        folder,
                        Map.of(),
                        List.of(
                                Programs.require("openssl").toString(),
                                "req",
                                "-x509",
                                "-newkey",
                                "ec",
                                "-pkeyopt",
                                "ec_paramgen_curve:P-256",
                                "-nodes",
                                "-subj",
                                "/CN=" + HOST,
                                "-addext",
                                "subjectAltName=DNS:" + HOST,
                                "-keyout",
                                "privkey.pem",
                                "-out",
                                "fullchain.pem"))
                .expectExit(0);
    }

    private String curl(String scheme, int port, String path, String... options) {
        return startCurl(scheme, port, path, options).expectExit(0);
    }

    private ChildProcess startCurl(String scheme, int port, String path, String... options) {
        return new ChildProcess(
                folder,
                Map.of(),
                Stream.concat(
                                Stream.of(
                                        Programs.require("curl").toString(),
                                        "-sS",
                                        "--cacert",
                                        "fullchain.pem",
                                        "--resolve",
                                        HOST + ":" + port + ":127.0.0.1",
                                        scheme + "://" + HOST + ":" + port + path),
                                Stream.of(options))
                        .toList());
    }
}
