package dev.rejoin.match;

import static dev.rejoin.match.Arena.BOSTON;
import static dev.rejoin.match.Arena.RIG;
import static dev.rejoin.match.Arena.elsewhere;
import static dev.rejoin.match.Arena.made;
import static dev.rejoin.match.Arena.numbers;
import static dev.rejoin.match.Arena.result;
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
    private final Arena arena = new Arena();
    private final Player tony = arena.signUp("Tony");
    private final Player bam = arena.signUp("Bam");

    @Test
    void aResultSentToTwoReplicasAtOnceCountsOnce() {
        String match = arena.ready(BOSTON, tony, bam);

        List<JsonNode> answers = Race.run(
                6,
                n -> on(n, tony)
                        .put(match + "/result", result(made(tony, 2300, 5), made(bam, 1994, 5)))
                        .expect(200));

        assertThat(answers).containsOnly(answers.get(0));
        assertThat(arena.rating(bam)).isEqualTo(196);
        assertThat(RIG.takeEvents(bam))
                .extracting(event -> event.get("type").asString())
                .containsExactly("match.started", "match.finished");
        assertThat(Stream.of(
                                RIG.bean(MeterRegistry.class),
                                Arena.secondReplica().getBean(MeterRegistry.class))
                        .mapToDouble(
                                meters -> meters.counter("rejoin.matches", "game", arena.game.id(), "outcome", "ranked")
                                        .count())
                        .sum())
                .isEqualTo(1);
    }

    @Test
    void ofDifferentResultsAtOnceOneStands() {
        String match = arena.ready(BOSTON, tony, bam);

        List<Integer> statuses = Race.run(
                4,
                n -> on(n, tony)
                        .put(match + "/result", result(made(tony, n, 5), made(bam, 9, 5)))
                        .status());

        assertThat(statuses).containsExactlyInAnyOrder(200, 409, 409, 409);
        assertThat(arena.stats(tony).at("/levels/1/score").asInt()).isEqualTo(statuses.indexOf(200));
    }

    @Test
    void recordsSetAtOnceAllCountAndTheHighestIsTheMark() {
        List<Player> hosts =
                IntStream.range(0, 4).mapToObj(n -> arena.signUp("Host" + n)).toList();
        for (int round = 1; round <= 5; round++) {
            long step = 1000L * round;
            List<String> matches =
                    hosts.stream().map(host -> arena.ready(BOSTON, host, bam)).toList();

            // The last two read, so that the boards catch up in the midst of the writes.
            Race.run(
                    6,
                    n -> n >= 4
                            ? on(n, bam).get("/v1/boards/rating").expect(200)
                            : on(n, hosts.get(n))
                                    .put(
                                            matches.get(n) + "/result",
                                            result(made(hosts.get(n), step * (n + 1), 0), made(bam, 0, 0)))
                                    .expect(200));

            int playing = 10 * round;
            assertThat(hosts.stream().map(arena::rating))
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
            String match = arena.start(tony, BOSTON, tony, bam);
            List<Reply> replies = Race.run(
                    2,
                    n -> n == 0
                            ? on(1, bam).put(match + "/confirmation")
                            : tony.http().put(match + "/result", result(made(tony, 2, 2), made(bam, 1, 1))));

            replies.get(0)
                    .expect(replies.get(1).expect(200).get("state").asString().equals("ranked") ? 200 : 409);
        }
    }

    @Test
    void aRestartLosesNothing() {
        arena.play(BOSTON, made(bam, 50, 5), made(tony, 40, 4));
        arena.play(BOSTON, made(tony, 50, 5), made(bam, 1, 1));
        String open = arena.ready(BOSTON, tony, bam);
        List<String> paths = List.of(
                open,
                "/v1/matches?profile=" + bam.id(),
                "/v1/stats/" + bam.id(),
                "/v1/boards/rating",
                "/v1/boards/score?level=load_BO&limit=1",
                "/v1/boards/combo?level=load_BO&period=month");
        List<JsonNode> before =
                paths.stream().map(path -> arena.visitor.get(path).expect(200)).toList();

        RIG.restart(() -> {});

        assertThat(paths.stream().map(path -> arena.visitor.get(path).expect(200)))
                .isEqualTo(before);
        tony.http()
                .put(open + "/result", result(made(tony, 100, 5), made(bam, 1, 1)))
                .expect(200);
        assertThat(numbers(arena.board("rating"), "value")).containsExactly(230, 180);
    }

    @Test
    void twoGamesShareNothingOnALevelWithOneChecksum() {
        Arena thug1 =
                new Arena(TestGames.withBody(TestGames.shippedFile("thug1").replaceFirst("(?m)^id: .*$", "")));
        Player sameId = RIG.logIn(thug1.game, "Eric", tony.id(), tony.id(), ClientKind.GAME);
        String board = "score?level=0x991b5359";

        JsonNode match = arena.play("0x991b5359", made(tony, 2300, 5), made(bam, 1994, 5));

        assertThat(match.get("level").asString()).isEqualTo("Pro Skater");
        assertThat(arena.board(board)).hasSize(2);
        assertThat(thug1.board(board)).isEmpty();
        assertThat(thug1.rating(sameId)).isZero();
        thug1.visitor.get("/v1/matches/" + match.get("id").asString()).expectProblem(404, "not-found");
        thug1.visitor.get("/v1/stats/" + bam.id()).expectProblem(404, "not-found");

        JsonNode other = thug1.play("0x991b5359", made(sameId, 9000, 9), made(thug1.signUp("Chad"), 1, 1));

        assertThat(other.get("level").asString()).isEqualTo("Hotter than Hell");
        assertThat(numbers(arena.board(board), "rating")).containsExactly(210, 196);
        assertThat(arena.board(board).get(0).at("/profile/name").asString()).isEqualTo("Tony");
    }

    private static Http on(int replica, Player player) {
        return replica % 2 == 0 ? player.http() : elsewhere(player.http());
    }
}
