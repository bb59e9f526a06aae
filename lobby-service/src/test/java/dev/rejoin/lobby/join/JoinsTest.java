package dev.rejoin.lobby.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.state.AcceptedJoin;
import dev.rejoin.lobby.LobbyFixture;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.ServiceRig.Player;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JoinsTest extends LobbyFixture {
    private final String server = host(ann, "'maxPlayers': 2");

    private List<String> rosterIds(String rows, Object... arguments) {
        return beat(ann, server, "{'players': [" + rows + "]}", arguments)
                .expect(200)
                .get("players")
                .valueStream()
                .map(row -> row.get("id").toString())
                .toList();
    }

    @Test
    void anAcceptedJoinGivesEachSideTheOthersAddressAndTheKey() {
        RIG.match.rate(game, bob.id(), new Rating(400, 1));
        String join = viaSecond(bob.http())
                .with(InternalHeaders.ADDRESS, "198.51.100.7")
                .post("/v1/servers/" + server + "/joins", json("{'port': 6000, 'data': {'password': 'ollie'}}"))
                .expect(202)
                .get("id")
                .asString();

        JsonNode request = RIG.awaitEvent(ann, "join.requested");
        assertThat(Stream.of(
                                "/join",
                                "/server/id",
                                "/profile/name",
                                "/profile/rating",
                                "/address",
                                "/observer",
                                "/data/password")
                        .map(field -> request.at(field).asString()))
                .containsExactly(join, server, "Bob", "400", "198.51.100.7:6000", "false", "ollie");
        assertThat(accepted(join)).isEmpty();
        answer(ann, join, true).expect(204);

        for (Player side : List.of(ann, bob)) {
            assertThat(RIG.awaitEvent(side, "join.answered"))
                    .isEqualTo(tree(
                            "{'type': 'join.answered', 'at': '%s', 'join': '%s', 'accepted': true, 'reason': null, 'address': '192.0.2.1:5150', 'key': %s}",
                            RIG.time.instant(), join, request.get("key")));
        }
        assertThat(accepted(join))
                .contains(new AcceptedJoin(
                        join,
                        ann.session().id(),
                        bob.session().id(),
                        RIG.time.instant().plusSeconds(600)));
        RIG.time.advanceSeconds(599);
        assertThat(accepted(join)).isPresent();
        RIG.time.advanceSeconds(2);
        assertThat(accepted(join)).isEmpty();
        answer(ann, join, true).expectProblem(404, "not-found");
    }

    @Test
    void aRefusalHasTheReasonAndNoSecretsAndStands() {
        String join = join(bob, server);
        assertThat(RIG.awaitEvent(ann, "join.requested").get("address").asString())
                .isEqualTo("192.0.2.1:0");

        ann.http()
                .put("/v1/joins/" + join + "/answer", json("{'accept': false, 'reason': 'Friends only'}"))
                .expect(204);
        answer(ann, join, false).expect(204);
        answer(ann, join, true).expectProblem(409, "conflict", "refused");

        assertThat(RIG.takeEvents(bob))
                .containsExactly(tree(
                        "{'type': 'join.answered', 'at': '%s', 'join': '%s', 'accepted': false, 'reason': 'Friends only', 'address': null, 'key': null}",
                        RIG.time.instant(), join));
        assertThat(accepted(join)).isEmpty();
        assertThat(counted("rejoin.joins", "outcome", "refused")).isEqualTo(1);
    }

    @Test
    void fifteenSecondsOfSilenceRefuse() {
        String join = join(bob, server);
        RIG.time.advanceSeconds(14);
        assertThat(eventTypes(bob)).isEmpty();

        RIG.time.advanceSeconds(2);

        assertThat(texts(RIG.takeEvents(bob), "/reason")).containsExactly("timeout");
        assertThat(eventTypes(ann)).containsExactly("join.requested", "join.answered");
        answer(ann, join, true).expectProblem(409, "conflict", "timeout");
        assertThat(counted("rejoin.joins", "outcome", "timeout")).isEqualTo(1);
    }

    @Test
    void aLateAnswerLosesEvenBeforeTheSweep() {
        String join = join(bob, server);
        RIG.time.skip(Duration.ofSeconds(15));

        answer(ann, join, true).expectProblem(409, "conflict", "timeout");
        assertThat(accepted(join)).isEmpty();
    }

    @Test
    void ofTwoAnswersAtOnceOneStands() {
        for (int round = 0; round < 10; round++) {
            String path = "/v1/joins/" + join(bob, server) + "/answer";

            List<Integer> statuses = Race.run(
                    2,
                    runner -> (runner == 0 ? ann.http() : viaSecond(ann.http()))
                            .put(path, Map.of("accept", runner == 0))
                            .status());

            assertThat(statuses).containsExactlyInAnyOrder(204, 409);
            assertThat(texts(RIG.takeEvents(bob), "/accepted")).containsExactly(String.valueOf(statuses.get(0) == 204));
        }
    }

    @Test
    void rankAndSeatsAreCheckedBeforeTheHostIsAsked() {
        beat(ann, server, "{'minRank': 1}").expect(200);
        ask(bob, server, "{'observer': true}").expectProblem(403, "rank-not-allowed", "1 or higher");
        beat(ann, server, "{'minRank': null, 'players': [{'name': 'A'}, {'name': 'B'}]}")
                .expect(200);
        ask(bob, server, "{}").expectProblem(409, "full");
        assertThat(eventTypes(ann)).isEmpty();
        assertThat(counted("rejoin.joins", "outcome", "full")).isEqualTo(1);

        ask(bob, server, "{'observer': true}").expect(202);

        assertThat(texts(RIG.takeEvents(ann), "/observer")).containsExactly("true");
    }

    @Test
    void spectatorsTakeUpNoSeatAndHoldNone() {
        String watching =
                ask(bob, server, "{'observer': true}").expect(202).get("id").asString();
        answer(ann, watching, true).expect(204);
        rosterIds("{'name': 'Ann'}, {'id': %d, 'name': 'Bob'}, {'name': 'C', 'spectator': true}", bob.id());
        assertThat(listed("filter=" + encoded("players = 1 and spectatorCount = 2")))
                .hasSize(1);
        join(RIG.logIn(game, "Dee"), server);

        rosterIds("{'name': 'Ann'}, {'name': 'Dee'}, {'id': %d, 'name': 'Bob'}", bob.id());
        ask(bob, server, "{}").expectProblem(409, "full");

        for (String playing : List.of(json("'score': 3"), json("'spectator': false"))) {
            rosterIds("{'id': %d, 'name': 'Bob', %s}", bob.id(), playing);
            assertThat(listed("filter=" + encoded("players = 1 and spectatorCount = 0")))
                    .hasSize(1);
        }
    }

    @Test
    void aPlayerOnTheRosterMayAskForTheirOwnSeatAgain() {
        answer(ann, join(bob, server), true).expect(204);
        rosterIds("{'name': 'Ann'}, {'id': %d, 'name': 'Bob'}", bob.id());
        Player back = anotherSession(bob, ClientKind.GAME);

        answer(ann, join(back, server), true).expect(204);

        assertThat(RIG.attendance(back).server()).isEqualTo(server);
    }

    @Test
    void aBlockedPlayerSeesOnlySilenceAndTheHostNothing() {
        RIG.block(ann, bob);
        join(bob, server);

        RIG.time.advanceSeconds(16);

        assertThat(texts(RIG.takeEvents(bob), "/reason")).containsExactly("timeout");
        assertThat(eventTypes(ann)).isEmpty();
    }

    @Test
    void aRepeatedRequestIsOneJoinEvenOnceTheServerIsFull() {
        Http keyed = bob.http().with(InternalHeaders.REQUEST_KEY, Ids.random());
        String path = "/v1/servers/" + server + "/joins";
        List<JsonNode> replies = Race.run(
                4,
                runner -> (runner % 2 == 0 ? keyed : viaSecond(keyed))
                        .post(path, "{}")
                        .expect(202));
        rosterIds("{'name': 'A'}, {'name': 'B'}");

        assertThat(replies).containsOnly(keyed.post(path, "{}").expect(202));
        assertThat(eventTypes(ann)).containsExactly("join.requested");
    }

    @Test
    void strangersAndBadInputAreRefused() {
        String join = join(bob, server);
        for (Player stranger : List.of(bob, RIG.logIn(game, "Cat"), anotherSession(ann, ClientKind.COMPANION))) {
            answer(stranger, join, true).expectProblem(403, "forbidden");
        }
        answer(ann, "nothing", true).expectProblem(404, "not-found");
        ann.http().put("/v1/joins/" + join + "/answer", "{}").expectProblem(400, "invalid", "'accept'");
        ann.http()
                .put("/v1/joins/" + join + "/answer", Map.of("accept", false, "reason", "x".repeat(256)))
                .expectProblem(400, "invalid", "'reason'");
        ask(bob, "nothing", "{}").expectProblem(404, "not-found");
        ask(bob, server, "{'port': 0}").expectProblem(400, "invalid", "'port'");
        ask(bob, server, "{'data': {'a': '" + "x".repeat(256) + "'}}").expectProblem(400, "invalid", "'data.a'");
        ask(ann, server, "{}").expectProblem(409, "conflict");
        assertThat(eventTypes(bob)).isEmpty();
    }

    @Test
    void delistingRefusesWaitingJoinsAndKeepsAcceptedOnes() {
        String admitted = join(bob, server);
        answer(ann, admitted, true).expect(204);
        Player cat = RIG.logIn(game, "Cat");
        String waiting = join(cat, server);

        ann.http().delete("/v1/servers/" + server).expect(204);
        RIG.time.advanceSeconds(1);

        assertThat(texts(RIG.takeEvents(cat), "/reason")).containsExactly("delisted");
        answer(ann, waiting, true).expectProblem(409, "conflict", "delisted");
        assertThat(accepted(admitted)).isPresent();
    }

    @Test
    void aRosterNamesOnlyTheHostAndTheAdmittedAndTheirPresenceFollows() {
        String rows = "{'id': %d, 'name': 'Ann'}, {'id': %d, 'name': 'Bob'}, {'id': %1$d, 'name': 'Twin'}";
        answer(ann, join(bob, server), false).expect(204);
        assertThat(rosterIds(rows, ann.id(), bob.id())).containsExactly("" + ann.id(), "null", "null");
        assertThat(RIG.attendance(ann).server()).isEqualTo(server);
        assertThat(RIG.attendance(bob).server()).isNull();

        rosterIds("");
        assertThat(RIG.attendance(ann).server()).isNull();
        answer(ann, join(bob, server), true).expect(204);
        assertThat(rosterIds(rows, ann.id(), bob.id())).containsExactly("" + ann.id(), "" + bob.id(), "null");
        assertThat(RIG.attendance(bob).server()).isEqualTo(server);

        ann.http().delete("/v1/servers/" + server).expect(204);
        assertThat(RIG.attendance(bob).server()).isNull();
    }

    @Test
    void aStaleRosterDoesNotPullAPlayerBack() {
        answer(ann, join(bob, server), true).expect(204);
        rosterIds("{'id': %d, 'name': 'Bob'}", bob.id());
        String own = host(bob, "");
        beat(bob, own, "{'players': [{'id': %d, 'name': 'Bob'}]}", bob.id()).expect(200);

        rosterIds("{'id': %d, 'name': 'Bob'}", bob.id());
        assertThat(RIG.attendance(bob).server()).isEqualTo(own);
        rosterIds("");
        assertThat(RIG.attendance(bob).server()).isEqualTo(own);
    }
}
