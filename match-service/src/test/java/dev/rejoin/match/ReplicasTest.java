package dev.rejoin.match;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.RIG;
import static dev.rejoin.match.GameFixture.elsewhere;
import static dev.rejoin.match.GameFixture.numbers;
import static dev.rejoin.match.GameFixture.result;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.testkit.TestGames;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReplicasTest {
    private final GameFixture gameFixture = new GameFixture();
    private final Player tony = gameFixture.signUp("Tony");
    private final Player bam = gameFixture.signUp("Bam");

    @Test
    void aResultSentToTwoReplicasAtOnceCountsOnce() {
        String match = gameFixture.ready(BOSTON, tony, bam);

        List<JsonNode> answers = Race.run(
                6,
                n -> on(n, tony)
                        .put(match + "/result", result(scored(tony, 2300, 5), scored(bam, 1994, 5)))
                        .expect(200));

        assertThat(answers).containsOnly(answers.get(0));
        assertThat(gameFixture.rating(bam)).isEqualTo(196);
        assertThat(RIG.takeEvents(bam))
                .extracting(event -> event.get("type").asString())
                .containsExactly("match.started", "match.finished");
        assertThat(Stream.of(
                                RIG.bean(MeterRegistry.class),
                                GameFixture.secondReplica().getBean(MeterRegistry.class))
                        .mapToDouble(meters -> meters.counter(
                                        "rejoin.matches", "game", gameFixture.game.id(), "outcome", "ranked")
                                .count())
                        .sum())
                .isEqualTo(1);
    }

    @Test
    void ofDifferentResultsAtOnceOneStands() {
        String match = gameFixture.ready(BOSTON, tony, bam);

        List<Integer> statuses = Race.run(
                4,
                n -> on(n, tony)
                        .put(match + "/result", result(scored(tony, n, 5), scored(bam, 9, 5)))
                        .status());

        assertThat(statuses).containsExactlyInAnyOrder(200, 409, 409, 409);
        assertThat(gameFixture.stats(tony).at("/levels/1/score").asInt()).isEqualTo(statuses.indexOf(200));
    }

    @Test
    void recordsSetAtOnceAllCountAndTheHighestIsTheMark() {
        List<Player> hosts = IntStream.range(0, 4)
                .mapToObj(n -> gameFixture.signUp("Host" + n))
                .toList();
        for (int round = 1; round <= 5; round++) {
            long step = 1000L * round;
            List<String> matches = hosts.stream()
                    .map(host -> gameFixture.ready(BOSTON, host, bam))
                    .toList();

            // The last two read, so that the boards catch up in the midst of the writes.
            Race.run(
                    6,
                    n -> n >= 4
                            ? on(n, bam).get("/v1/boards/rating").expect(200)
                            : on(n, hosts.get(n))
                                    .put(
                                            matches.get(n) + "/result",
                                            result(scored(hosts.get(n), step * (n + 1), 0), scored(bam, 0, 0)))
                                    .expect(200));

            int playing = 10 * round;
            assertThat(hosts.stream().map(gameFixture::rating))
                    .containsExactly(playing + 25, playing + 50, playing + 75, playing + 100);
            for (int replica = 0; replica < 2; replica++) {
                assertThat(numbers(on(replica, bam).get("/v1/boards/rating").items(), "value"))
                        .containsExactlyInAnyOrder(
                                playing + 25, playing + 50, playing + 75, playing + 100, 4 * playing);
            }
        }
    }

    @Test
    void aConfirmationThatRacesTheResultCountsOrIsRefused() {
        for (int round = 0; round < 8; round++) {
            String match = gameFixture.start(tony, BOSTON, tony, bam);
            List<Reply> replies = Race.run(
                    2,
                    n -> n == 0
                            ? on(1, bam).put(match + "/confirmation")
                            : tony.http().put(match + "/result", result(scored(tony, 2, 2), scored(bam, 1, 1))));

            replies.get(0)
                    .expect(replies.get(1).expect(200).get("state").asString().equals("ranked") ? 200 : 409);
        }
    }

    @Test
    void aRestartLosesNothing() {
        gameFixture.play(BOSTON, scored(bam, 50, 5), scored(tony, 40, 4));
        gameFixture.play(BOSTON, scored(tony, 50, 5), scored(bam, 1, 1));
        String open = gameFixture.ready(BOSTON, tony, bam);
        List<String> paths = List.of(
                open,
                "/v1/matches?profile=" + bam.id(),
                "/v1/stats/" + bam.id(),
                "/v1/boards/rating",
                "/v1/boards/score?level=load_BO&limit=1",
                "/v1/boards/combo?level=load_BO&period=month");
        List<JsonNode> before = paths.stream()
                .map(path -> gameFixture.visitor.get(path).expect(200))
                .toList();

        RIG.restart(() -> {});

        assertThat(paths.stream().map(path -> gameFixture.visitor.get(path).expect(200)))
                .isEqualTo(before);
        tony.http()
                .put(open + "/result", result(scored(tony, 100, 5), scored(bam, 1, 1)))
                .expect(200);
        assertThat(numbers(gameFixture.board("rating"), "value")).containsExactly(230, 180);
    }

    @Test
    void twoGamesShareNothingOnALevelWithOneChecksum() {
        GameFixture thug1 = new GameFixture(
                TestGames.withBody(TestGames.shippedFile("thug1").replaceFirst("(?m)^id: .*$", "")));
        Player sameId = RIG.logIn(thug1.game, "Eric", tony.id(), tony.id(), ClientKind.GAME);
        String board = "score?level=0x991b5359";

        JsonNode match = gameFixture.play("0x991b5359", scored(tony, 2300, 5), scored(bam, 1994, 5));

        assertThat(match.get("level").asString()).isEqualTo("Pro Skater");
        assertThat(gameFixture.board(board)).hasSize(2);
        assertThat(thug1.board(board)).isEmpty();
        assertThat(thug1.rating(sameId)).isZero();
        thug1.visitor.get("/v1/matches/" + match.get("id").asString()).expectProblem(404, "not-found");
        thug1.visitor.get("/v1/stats/" + bam.id()).expectProblem(404, "not-found");

        JsonNode other = thug1.play("0x991b5359", scored(sameId, 9000, 9), scored(thug1.signUp("Chad"), 1, 1));

        assertThat(other.get("level").asString()).isEqualTo("Hotter than Hell");
        assertThat(numbers(gameFixture.board(board), "rating")).containsExactly(210, 196);
        assertThat(gameFixture.board(board).get(0).at("/profile/name").asString())
                .isEqualTo("Tony");
    }

    private static Http on(int replica, Player player) {
        return replica % 2 == 0 ? player.http() : elsewhere(player.http());
    }
}
