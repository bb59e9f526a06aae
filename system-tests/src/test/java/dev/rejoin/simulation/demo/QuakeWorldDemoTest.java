package dev.rejoin.simulation.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.testkit.Http;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QuakeWorldDemoTest {
    private final String gateway = Deployment.instance().url().toString();

    @Test
    void aPrivateIsRefusedPromotedAndAdmitted() {
        String story = Deployment.run(
                        "demo",
                        "quakeworld",
                        "--url",
                        gateway,
                        "--admin-url",
                        Deployment.instance().adminUrl().toString(),
                        "--token-file",
                        Deployment.data().resolve("admin-token").toString())
                .expectSuccess();

        assertThat(story)
                .containsSubsequence(
                        "DemoRanger logs on as",
                        "Private, rating 0",
                        "{clan=Slipgate, colour=4}",
                        "{trusted=true}",
                        "asks for 'Veterans': The server admits rank 1",
                        "'Boot camp' admits DemoRanger, of rank 0, from 127.0.0.1:27001",
                        "frags DemoGrunt: +100",
                        "frags DemoGrunt again: +47",
                        "lava: +0",
                        "the stronger DemoRanger: +106",
                        "One signed UDP packet",
                        "two frags of DemoOgre: +145",
                        "promoted to Corporal, at rating 292",
                        "'Veterans' admits DemoRanger, of rank 1",
                        "DemoGrunt sees DemoRanger on 'Veterans', map dm6");
    }

    @Test
    void mistakesAreNamedBeforeAnyoneSignsUp() {
        Deployment.Outcome noAdmin = Deployment.run("demo", "quakeworld", "--url", gateway, "--data", "target/nowhere");

        noAdmin.expectFailure("No rejoin serve is running", "--admin-url");
        assertThat(noAdmin.out()).isEmpty();
        Deployment.run("demo", "doom").expectFailure("evening", "quakeworld");
        Deployment.run("demo", "quakeworld", "--token-file", "token").expectFailure("--url");
    }

    @Test
    void fragsCountOnceAndGoOnCountingWhenALostServerIsRegisteredAgain() {
        Http visitor = Deployment.visitor("quakeworld");
        HttpPlayer host = HttpPlayer.signUp(visitor, "Host");
        HttpPlayer guest = HttpPlayer.signUp(visitor, "Guest");
        Deployment.admin()
                .post("/actuator/profiles/quakeworld/" + host.id(), Map.of("protected", Map.of("trusted", "true")))
                .expect(200);
        String lost = register(host);
        String join = guest.http()
                .post(lost + "/joins", Map.of())
                .expect(202)
                .get("id")
                .asString();
        host.http().put("/v1/joins/" + join + "/answer", Map.of("accept", true)).expect(204);
        List<Map<String, Integer>> frags = List.of(Map.of("killer", guest.id(), "victim", host.id()));
        host.http().patch(lost, Map.of("sequence", 1, "frags", frags)).expect(200);
        host.http().delete(lost).expect(204);

        String again = register(host);
        host.http().patch(again, Map.of("sequence", 1, "frags", frags)).expect(200);
        host.http().patch(again, Map.of("sequence", 2, "frags", frags)).expect(200);
        host.http().delete(again).expect(204);

        assertThat(visitor.get("/v1/stats/" + guest.id())
                        .expect(200)
                        .get("rating")
                        .asInt())
                .isEqualTo(100 + 47);
    }

    private static String register(HttpPlayer host) {
        return "/v1/servers/"
                + host.http()
                        .post("/v1/servers", Map.of("name", "Pit", "port", 27_500, "maxPlayers", 8))
                        .expect(201)
                        .get("id")
                        .asString();
    }
}
