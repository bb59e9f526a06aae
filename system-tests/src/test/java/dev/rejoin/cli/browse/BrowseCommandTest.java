package dev.rejoin.cli.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.cli.PlayerTerminal;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.MockGameServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class BrowseCommandTest {
    private static MockGameServer near;
    private static MockGameServer silent;
    private static PlayerTerminal playerTerminal;
    private static Http visitor;

    @BeforeAll
    static void listServers(@TempDir Path config) throws IOException {
        near = MockGameServer.answering("RJPING", "RJPONG");
        silent = new MockGameServer((server, pings) -> {});
        String game = Deployment.newGame();
        visitor = Deployment.visitor(game);
        HttpPlayer me = HttpPlayer.signUp(visitor, "Me");
        HttpPlayer ann = HttpPlayer.signUp(visitor, "Ann");
        me.befriend(ann);
        String home = PlayerTerminal.host(
                ann, "At home", silent.address().getPort(), Map.of("map", "dm3", "rules", Map.of("limit", "100")));
        String namesake = PlayerTerminal.host(
                ann,
                "Near",
                near.address().getPort(),
                Map.of("dedicated", true, "minRank", 1, "rules", Map.of("limit", "20")));
        PlayerTerminal.host(me, "Dead", silent.address().getPort(), Map.of("dedicated", true));
        ann.http()
                .patch("/v1/servers/" + namesake, Map.of("players", List.of(Map.of("name", "Ann"))))
                .expect(200);
        ann.http()
                .patch(
                        "/v1/servers/" + home,
                        Map.of(
                                "players",
                                List.of(Map.of("id", ann.id(), "name", "Ann", "score", 7), Map.of("name", "Guest"))))
                .expect(200);
        playerTerminal = new PlayerTerminal(config);
        playerTerminal.logIn(game, me.id());
    }

    @AfterAll
    static void stop() {
        near.close();
        silent.close();
    }

    @Test
    void showsPingsRostersAndFriends() {
        // On a busy machine the mock may miss one browse.
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            assertThat(playerTerminal.run("browse", "--rosters").expectSuccess().replaceAll(" +", " "))
                    .containsPattern("""
          ID NAME PING PLAYERS MAP MODE RANKS ADDRESS FRIENDS
          \\w{8} Near \\d+ 1/8 - - from Beginner 127.0.0.1:\\d+
           Ann
          \\w{8} At home - 2/8 dm3 - any hidden Ann
           \\* Ann 7
           Guest
          \\w{8} Dead - 0/8 - - any 127.0.0.1:\\d+
          """);
            assertThat(items("--max-ping", "5000"))
                    .extracting(item -> item.get("name").asString())
                    .containsExactly("Near");
        });
    }

    @Test
    void jsonHasTheFieldsOfTheApiAndTwoMore() {
        ObjectNode shown = (ObjectNode) items("--friends").get(0);

        assertThat(shown.remove("ping").isNull()).isTrue();
        assertThat(shown.remove("friends").at("/0/name").asString()).isEqualTo("Ann");
        ObjectNode served = (ObjectNode)
                visitor.get("/v1/servers/" + shown.get("id").asString()).json();
        assertThat(Instant.parse(shown.remove("updatedAt").asString()))
                .isEqualTo(Instant.parse(served.remove("updatedAt").asString()));
        assertThat(shown.toString()).isEqualTo(served.toString());
    }

    @Test
    void filtersAndSorts() {
        assertThat(names("--filter=map = 'dm3' or players = 0")).containsExactly("At home", "Dead");
        assertThat(names("--player=GUE")).containsExactly("At home");
        assertThat(names("--friends")).containsExactly("At home");
        assertThat(names("--sort", "-players")).containsExactly("At home", "Near", "Dead");
        assertThat(names("--sort=rules.limit")).containsExactly("Near", "At home", "Dead");
        assertThat(names("--sort=-rules.limit")).containsExactly("At home", "Near", "Dead");
        assertThat(names("--sort=ranks,-name")).containsExactly("Dead", "At home", "Near");
        assertThat(names("--sort=-address,id,map,mode,friends")).endsWith("At home");
    }

    @Test
    void aMistakeIsNamed() {
        playerTerminal.run("browse", "--sort=speed").expectFailure("speed", "ping");
        playerTerminal.run("browse", "--filter=map =").expectFailure("filter");
        playerTerminal.run("browse", "--ping-rate=-1").expectFailure("--ping-rate");
        playerTerminal.run("browse", "--ping-rate=0", "--max-ping=5").expectFailure("--max-ping");
    }

    private static List<String> names(String... flags) {
        return items(Stream.concat(Stream.of("--ping-rate=0"), Stream.of(flags)).toArray(String[]::new)).stream()
                .map(item -> item.get("name").asString())
                .toList();
    }

    private static List<JsonNode> items(String... flags) {
        String json = playerTerminal
                .run(Stream.concat(Stream.of("browse", "--json"), Stream.of(flags))
                        .toArray(String[]::new))
                .expectSuccess();
        return JsonMapper.shared().readTree(json).get("items").valueStream().toList();
    }
}
