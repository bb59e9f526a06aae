package dev.rejoin.cli.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.gateway.GatewayApplication;
import dev.rejoin.platform.Applications;
import dev.rejoin.platform.admin.ManagementServer;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.testkit.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.ConfigurableApplicationContext;

class AdminMistakesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST   | motd/nope                     | {"text":"x"}                                   | 404 | The games are
            POST   | motd/thug2                    | {"txt":"x"}                                    | 400 | txt
            POST   | motd/thug2                    | {}                                             | 400 | 'text' is required
            POST   | motd/thug2                    |                                                | 400 | JSON
            GET    | motd                          |                                                | 404 | /actuator/motd/{game}
            POST   | availability/thug2            | {"status":"closed"}                            | 400 | retired
            POST   | availability/thug2            | {"status":"retired","until":"soon"}            | 400 | 'until'
            POST   | notices/thug2                 | {"text":" "}                                   | 400 | empty
            GET    | audit/thug2?after=x           |                                                | 400 | cursor
            GET    | audit/thug2?target=%00        |                                                | 400 | U+0000
            GET    | profiles/thug2                |                                                | 400 | either
            GET    | profiles/thug2/tony           |                                                | 400 | whole number
            POST   | profiles/thug2/999999         | {"password":"long enough"}                     | 404 | no profile
            DELETE | sessions/thug2                |                                                | 400 | 'profile' is required
            DELETE | sessions/thug2/none           |                                                | 404 | no open session
            GET    | sessions/thug2?limit=0        |                                                | 400 | 'limit'
            POST   | bans/thug2                    | {"profile":999999}                             | 400 | 'reason'
            POST   | bans/thug2                    | {"profile":999999,"reason":"x"}                | 404 | no profile
            POST   | bans/thug2                    | {"address":"192.0.2.0/33","reason":"x"}        | 400 | 'address'
            POST   | bans/thug2                    | {"address":"192.0.2.0","reason":"x","until":"2001-01-01T00:00:00Z"} | 400 | future
            POST   | mutes/thug2                   | {"reason":"x"}                                 | 400 | either 'profile' or 'address'
            DELETE | servers/thug2/none            |                                                | 404 | No server
            DELETE | matches/thug2/none            |                                                | 404 | no match
            DELETE | matches/thug2                 |                                                | 400 | a 'profile' or an 'address'
            DELETE | matches/thug2?address=lan     |                                                | 400 | such as 192.0.2.0/24
            GET    | matches/thug2?profile=1&address=192.0.2.1 |                                    | 400 | not both
            """)
    void aWrongRequestIsToldWhy(String method, String target, String body, int status, String cause) {
        assertThat(Deployment.admin()
                        .send(method, "/actuator/" + target, body)
                        .expect(status)
                        .get("detail")
                        .asString())
                .contains(cause);
    }

    @Test
    void theCommandSaysWhatIsMissing(@TempDir Path folder) throws IOException {
        String url = Deployment.admin().base();
        String token = Deployment.data().resolve("admin-token").toString();
        assertThat(Deployment.run("admin", "health", "--url", url, "--token-file", token)
                        .expectSuccess())
                .contains("backplane");
        Deployment.run("admin", "games", "--data", folder.toString()).expectFailure("No rejoin serve is running");
        Deployment.run(
                        "admin",
                        "games",
                        "--url",
                        url,
                        "--token-file",
                        Files.writeString(folder.resolve("token"), "x".repeat(32))
                                .toString())
                .expectFailure("token is wrong");
        Deployment.run("admin", "games", "--url", Deployment.instance().url().toString(), "--token-file", token)
                .expectFailure("players' port");
        assertThat(Deployment.run("admin", "ban", "thug2", "Tony", "--reason", "x")
                        .err())
                .contains("neither");
        assertThat(Deployment.run("admin", "ban", "thug2", "1", "--reason", "x", "--for", "ages")
                        .status())
                .isEqualTo(2);
    }

    @Test
    void theGamesFoldersMistakesAreShown() throws IOException {
        Path broken = Files.writeString(Deployment.fileOf("broken"), "id: [");
        try {
            await().untilAsserted(() -> assertThat(Deployment.run(
                                    "admin",
                                    "games",
                                    "--data",
                                    Deployment.data().toString())
                            .expectSuccess())
                    .contains("thug2", "available", "broken.yaml"));
        } finally {
            Files.delete(broken);
        }
    }

    @Test
    void aLoneGatewayRelaysEveryEndpointToItsOwner() throws IOException {
        Http direct = Deployment.admin();
        List<String> settings = new ArrayList<>(List.of(
                "--server.port=0",
                "--rejoin.admin.port=0",
                "--rejoin.secret=" + Ids.secret(),
                "--rejoin.admin.token="
                        + Files.readString(Deployment.data().resolve("admin-token"))
                                .strip()));
        for (String service : List.of("motd", "profile", "lobby", "natneg", "match")) {
            settings.add(
                    "--rejoin.services." + service + "=" + Deployment.instance().url());
            // Without its own setting, match-service is looked for on the gateway's port number, which is 0 here.
            if (!service.equals("match")) {
                settings.add("--rejoin.admin.services." + service + "=" + direct.base());
            }
        }
        try (ConfigurableApplicationContext gateway = Applications.builder(
                        App.GATEWAY, GatewayApplication.class, new MemoryBackplane())
                .run(settings.toArray(String[]::new))) {
            Http relayed = new Http(
                    ManagementServer.url(gateway.getEnvironment()).toString(), direct.headers(), direct.observer());
            assertThat(relayed.get("/actuator").body().replace(relayed.base(), direct.base()))
                    .isEqualTo(direct.get("/actuator").body());
            String motd = "/actuator/motd/" + Deployment.newGame();
            relayed.post(motd, Map.of("text", "Grüße")).expect(200);
            assertThat(direct.get(motd).json().get("text").asString()).isEqualTo("Grüße");
            relayed.delete(motd).expect(204);
            relayed.get("/actuator/bans/thug2?limit=0").expectProblem(400, "invalid", "'limit'");
            relayed.post(motd, Map.of("text", "x".repeat(65_536))).expectProblem(413, "too-large");
            new Http(relayed.base()).get(motd).expectProblem(401, "bad-credentials");
            relayed.get("/actuator/matches/thug2").expectProblem(503, "unavailable", "rejoin.admin.services.match");
        }
    }
}
