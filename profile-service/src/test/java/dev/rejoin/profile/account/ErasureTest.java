package dev.rejoin.profile.account;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.befriend;
import static dev.rejoin.profile.Deployment.online;
import static dev.rejoin.profile.Deployment.query;
import static dev.rejoin.profile.Deployment.stranger;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.Reply;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ErasureTest {
    private final Login tony = online("Tony");
    private final Login bam = online("Bam");

    @Test
    void erasureLeavesNothingOfThePlayer() {
        Login phone = tony.member().logIn("companion");
        Login eric = online("Eric");
        befriend(tony, bam);
        tony.send(bam, "bye").expect(201);
        bam.send(tony, "why?").expect(201);
        eric.http().put("/v1/blocks/" + tony.id()).expect(204);
        assertThat(RIG.match.player(GAME, tony.id())).isPresent();
        erase(tony, Member.PASSWORD).expect(204);
        tony.assertClosed("logout");
        phone.assertClosed("logout");
        assertThat(bam.awaitEvent("friend.removed").at("/profile/id").asInt()).isEqualTo(tony.id());
        assertThat(bam.friends()).isEmpty();
        assertThat(bam.inbox()).isEmpty();
        assertThat(eric.http().get("/v1/blocks").items()).isEmpty();
        assertThat(RIG.match.player(GAME, tony.id())).isEmpty();
        assertThat(RIG.bean(OnlinePlayers.class).get(GAME, tony.id())).isEmpty();
        assertThat(query(
                        GAME,
                        "SELECT address FROM profile.known_address WHERE account_id = ?",
                        tony.player().session().accountId()))
                .isEmpty();
        bam.http().get("/v1/profiles/" + tony.id()).expectProblem(404, "not-found");
        tony.member().tryLogIn("game", Member.PASSWORD).expectProblem(401, "bad-credentials");
        JsonNode again = stranger(GAME)
                .post(
                        "/v1/profiles",
                        Map.of(
                                "name",
                                "Tony",
                                "password",
                                "a new start",
                                "email",
                                tony.member().email()))
                .expect(201);
        assertThat(again.get("id").asInt()).isGreaterThan(eric.id());
    }

    @Test
    void aWrongPasswordErasesNothing() {
        erase(tony, "a guess").expectProblem(401, "bad-credentials");
        tony.http().get("/v1/profiles/me").expect(200);
    }

    @Test
    void matchServiceLearnsOfAnErasureWhenItIsBackThoughThisServiceRestarted() {
        RIG.match.setDown(true);
        try {
            erase(tony, Member.PASSWORD).expect(204);
            tony.assertClosed("logout");
            bam.http().patch("/v1/profiles/me", Map.of("name", "Bam II")).expect(200);
            RIG.restart(() -> {});
            RIG.time.advanceSeconds(2);
            assertThat(RIG.match.player(GAME, tony.id())).isPresent();
            assertThat(query(GAME, "SELECT payload FROM profile.outbox"))
                    .isNotEmpty()
                    .noneMatch(payload -> payload.contains("Tony"));
        } finally {
            RIG.match.setDown(false);
            RIG.time.advanceSeconds(3);
        }
        assertThat(RIG.match.player(GAME, tony.id())).isEmpty();
        assertThat(RIG.match.player(GAME, bam.id()).orElseThrow().name()).isEqualTo("Bam II");
    }

    @Test
    void twoFriendsMayEraseThemselvesAtOnce() {
        befriend(tony, bam);
        tony.send(bam, "bye").expect(201);
        bam.send(tony, "bye").expect(201);
        Race.run(2, i -> erase(i == 0 ? tony : bam, Member.PASSWORD).expect(204));
        assertThat(stranger(GAME)
                        .get("/v1/profiles?ids=" + tony.id() + "," + bam.id())
                        .items())
                .isEmpty();
    }

    @Test
    void requestsThatWereUnderWayDuringAnErasureAreRefused() {
        Http late = tony.http();
        erase(tony, Member.PASSWORD).expect(204);
        late.get("/v1/profiles/me").expectProblem(401, "no-session");
        late.patch("/v1/profiles/me", Map.of("name", "Ghost")).expectProblem(401, "no-session");
        late.put("/v1/friends/" + bam.id()).expectProblem(401, "no-session");
        late.put("/v1/blocks/" + bam.id()).expectProblem(401, "no-session");
        late.post("/v1/messages", Map.of("to", bam.id(), "text", "boo")).expectProblem(401, "no-session");
    }

    private static Reply erase(Login who, String password) {
        return who.http().send("DELETE", "/v1/profiles/me", Map.of("password", password));
    }
}
