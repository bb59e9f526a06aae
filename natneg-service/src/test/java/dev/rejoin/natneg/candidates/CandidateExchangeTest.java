package dev.rejoin.natneg.candidates;

import static dev.rejoin.natneg.NatnegRig.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.state.AcceptedJoin;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.testkit.TestGames;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CandidateExchangeTest {
    private static final List<String> ADDRESSES = List.of("192.168.1.7:5150", "[2001:db8::7]:40000", "127.0.0.1:5150");

    private final Game game = RIG.add(TestGames.likeThug2());
    private final Player host = RIG.logIn(game, "Host");
    private final Player joiner = RIG.logIn(game, "Joiner");
    private final String join = Ids.random();
    private final String route = "/v1/nat/" + join + "/candidates";

    @BeforeEach
    void accept() {
        AcceptedJoin.table(RIG.bean(LiveTables.class))
                .put(
                        game,
                        join,
                        new AcceptedJoin(
                                join,
                                host.session().id(),
                                joiner.session().id(),
                                RIG.time.instant().plusSeconds(60)));
    }

    @Test
    void eachSidesCandidatesReachOnlyTheOtherSession() {
        Player hostsPhone = RIG.logIn(game, "Host", host.id(), host.id(), ClientKind.COMPANION);

        offer(joiner, ADDRESSES).expect(204);
        offer(host, List.of("203.0.113.9:5150")).expect(204);

        assertThat(RIG.takeEvents(host)).singleElement().satisfies(event -> {
            assertThat(event.get("type").asString()).isEqualTo("nat.candidates");
            assertThat(event.get("join").asString()).isEqualTo(join);
            assertThat(event.get("candidates").valueStream().map(JsonNode::asString))
                    .isEqualTo(ADDRESSES);
        });
        assertThat(RIG.takeEvents(joiner))
                .extracting(event -> event.at("/candidates/0").asString())
                .containsExactly("203.0.113.9:5150");
        assertThat(RIG.takeEvents(hostsPhone)).isEmpty();
    }

    @Test
    void aRepeatedOfferIsPassedOnOnce() {
        offer(joiner, ADDRESSES).expect(204);
        offer(joiner, ADDRESSES).expect(204);
        offer(joiner, List.of("203.0.113.9:5150")).expect(204);

        assertThat(RIG.takeEvents(host)).hasSize(2);
    }

    @Test
    void nobodyElseMayOffer() {
        Player hostsPhone = RIG.logIn(game, "Host", host.id(), host.id(), ClientKind.COMPANION);
        Game otherGame = RIG.add(TestGames.likeThug2());
        Object body = Map.of("candidates", ADDRESSES);

        offer(RIG.logIn(game, "Stranger"), ADDRESSES).expectProblem(403, "forbidden", "two sessions");
        offer(hostsPhone, ADDRESSES).expectProblem(403, "forbidden");
        RIG.visitor(game).put(route, body).expectProblem(401, "no-session");
        RIG.as(otherGame, host.session()).put(route, body).expectProblem(404, "not-found", join);
        host.http().put("/v1/nat/other/candidates", body).expectProblem(404, "not-found", "'other'");

        assertThat(RIG.takeEvents(host)).isEmpty();
        assertThat(RIG.takeEvents(joiner)).isEmpty();
    }

    @Test
    void aJoinEndsAtItsDeadlineEvenIfItsRecordStays() {
        RIG.time.advanceSeconds(59);
        offer(host, ADDRESSES).expect(204);
        RIG.time.advanceSeconds(1);
        offer(host, ADDRESSES).expectProblem(404, "not-found", "expired");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "192.0.2.7",
                "example.org:5150",
                "192.0.2.7:65536",
                "192.0.2.7:0",
                "0.0.0.0:5150",
                "[::]:5150",
                "224.0.0.1:5150",
                "[ff02::1]:5150",
                "255.255.255.255:5150"
            })
    void aCandidateIsOneMachinesAddress(String candidate) {
        offer(host, List.of("192.0.2.7:5150", candidate))
                .expectProblem(400, "invalid", "'candidates[1]'", "'" + candidate + "'");
        assertThat(RIG.takeEvents(joiner)).isEmpty();
    }

    @Test
    void aBadBodyIsRefusedWithItsCause() {
        offer(host, List.of()).expectProblem(400, "invalid", "1 to 16 items");
        offer(host, Collections.nCopies(17, "192.0.2.7:5150")).expectProblem(400, "invalid", "not 17");
        host.http().put(route, "{}").expectProblem(400, "invalid", "'candidates' is required");
        host.http().put(route, "{\"candidates\":[null]}").expectProblem(400, "invalid", "'candidates[0]'");
        host.http().put(route, "{\"candidates\":[7]}").expectProblem(400, "invalid", "must be a string");
        host.http().put(route).expectProblem(400, "invalid", "JSON object");
    }

    @Test
    void offersAreLimitedPerSession() {
        for (int i = 0; i < 20; i++) {
            offer(host, ADDRESSES).expect(204);
        }
        offer(host, ADDRESSES).expectProblem(429, "rate-limited", "candidate-swaps-per-session");
        offer(joiner, ADDRESSES).expect(204);
    }

    private Reply offer(Player player, List<String> candidates) {
        return player.http().put(route, Map.of("candidates", candidates));
    }
}
