package dev.rejoin.match.erasure;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.RIG;
import static dev.rejoin.match.GameFixture.elsewhere;
import static dev.rejoin.match.GameFixture.numbers;
import static dev.rejoin.match.GameFixture.result;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.GameFixture;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlayerErasureTest {
    private final GameFixture gameFixture = new GameFixture();
    private final Player tony = gameFixture.signUp("Tony");
    private final Player bam = gameFixture.signUp("Bam");

    @Test
    void statsFollowARenamedPlayerAndNotTheirOldName() {
        String match = "/v1/matches/"
                + gameFixture
                        .play(BOSTON, scored(tony, 2300, 5), scored(bam, 1994, 5))
                        .get("id")
                        .asString();
        JsonNode stats = gameFixture.stats(tony);
        assertThat(names()).containsExactly("Tony", "Bam");

        gameFixture.copy(tony, "Birdman", 3);
        gameFixture.copy(tony, "Overtaken", 2);

        assertThat(gameFixture.stats(tony)).isEqualTo(stats);
        assertThat(names()).containsExactly("Birdman", "Bam");
        assertThat(gameFixture.visitor.get(match).json().at("/host/name").asString())
                .isEqualTo("Birdman");
        assertThat(gameFixture.rating(gameFixture.signUp("Tony"))).isZero();
    }

    @Test
    void aPlayerWhoseCopyIsLateCanPlayAlready() {
        Player early = RIG.logIn(gameFixture.game, "Early");
        assertThat(gameFixture.rating(early)).isZero();
        gameFixture.play(BOSTON, scored(early, 2, 2), scored(RIG.logIn(gameFixture.game, "Earlier"), 1, 1));
        assertThat(names()).containsExactly("Early", "Earlier");

        gameFixture.copy(early, "Copied", 0);

        assertThat(names()).containsExactly("Copied", "Earlier");
    }

    @Test
    void erasureLeavesNoNameScoreOrMarkOnAnyReplica() {
        String match = "/v1/matches/"
                + gameFixture
                        .play(BOSTON, scored(tony, 2300, 5), scored(bam, 1994, 5))
                        .get("id")
                        .asString();
        List<String> boards = List.of("rating", "score?level=load_BO", "combo?level=load_BO&period=month");
        Http other = elsewhere(gameFixture.visitor);
        boards.forEach(
                board -> assertThat(other.get("/v1/boards/" + board).items()).hasSize(2));

        gameFixture.erase(tony);
        gameFixture.erase(tony);
        gameFixture.copy(tony, "Tony", 9);

        for (String board : boards) {
            List<JsonNode> items = other.get("/v1/boards/" + board).items();
            assertThat(numbers(items, "profile/id")).containsExactly(bam.id());
            assertThat(numbers(items, "position")).containsExactly(1);
            assertThat(numbers(items, "rating")).containsExactly(210);
        }
        JsonNode left = other.get(match).expect(200);
        assertThat(left.get("state").asString()).isEqualTo("ranked");
        assertThat(left.get("host").isNull()).isTrue();
        assertThat(numbers(left.get("players"), "id")).containsExactly(bam.id());
        assertThat(numbers(left.get("scores"), "score")).containsExactly(1994);
        assertThat(other.get("/v1/matches?profile=" + tony.id()).items()).isEmpty();
        other.get("/v1/stats/" + tony.id()).expectProblem(404, "not-found");
        bam.http()
                .post("/v1/matches", Map.of("level", BOSTON, "players", List.of(bam.id(), tony.id())))
                .expectProblem(404, "not-found", "profile " + tony.id());
    }

    @Test
    void aResultPassesOverAPlayerErasedDuringTheMatch() {
        Player gone = gameFixture.signUp("Gone");
        String match = gameFixture.ready(BOSTON, tony, bam, gone);
        Object scores = result(scored(tony, 2300, 5), scored(bam, 1994, 5), scored(gone, 9999, 9));

        gameFixture.erase(gone);

        JsonNode done = tony.http().put(match + "/result", scores).expect(200);
        assertThat(numbers(done.get("scores"), "rating")).containsExactly(210, 196);
        assertThat(tony.http().put(match + "/result", scores).expect(200)).isEqualTo(done);
    }

    @Test
    void anErasureThatRacesAResultLeavesNothingEither() {
        for (int round = 0; round < 6; round++) {
            Player gone = gameFixture.signUp("Gone");
            String match = gameFixture.ready(BOSTON, tony, bam, gone);

            Race.run(
                    2,
                    n -> n == 0
                            ? elsewhere(gameFixture.visitor)
                                    .delete("/internal/players/" + gone.id())
                                    .expect(204)
                            : tony.http()
                                    .put(
                                            match + "/result",
                                            result(scored(tony, 2, 2), scored(bam, 1, 1), scored(gone, 9, 9)))
                                    .expect(200));

            assertThat(numbers(gameFixture.board("rating"), "value"))
                    .containsExactly(210 + 10 * round, 110 + 10 * round);
        }
    }

    @Test
    void otherServicesGetARatingForEveryIdThatTheyAskAbout() {
        gameFixture.play(BOSTON, scored(tony, 2300, 5), scored(bam, 1994, 5));
        gameFixture.play("load_TR", scored(tony, 1, 1), scored(bam, 0, 0));

        Reply reply = gameFixture.visitor.post(
                "/internal/ratings", new MatchApi.RatingQuery(List.of(tony.id(), bam.id(), bam.id(), 777_777)));

        assertThat(Json.read(reply.body(), MatchApi.RatingAnswer.class).ratings())
                .isEqualTo(Map.of(tony.id(), new Rating(420, 1), bam.id(), new Rating(206, 0), 777_777, Rating.NONE));
        gameFixture
                .visitor
                .post("/internal/ratings", new MatchApi.RatingQuery(Collections.nCopies(MatchApi.MAX_RATINGS + 1, 1)))
                .expectProblem(400, "invalid", "'profiles'");
        gameFixture
                .visitor
                .with(InternalHeaders.SECRET, "wrong")
                .delete("/internal/players/" + tony.id())
                .expectProblem(403, "forbidden");
    }

    private List<String> names() {
        return gameFixture.board("rating").stream()
                .map(item -> item.at("/profile/name").asString())
                .toList();
    }
}
