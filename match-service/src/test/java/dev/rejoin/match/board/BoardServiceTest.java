package dev.rejoin.match.board;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.RIG;
import static dev.rejoin.match.GameFixture.elsewhere;
import static dev.rejoin.match.GameFixture.numbers;
import static dev.rejoin.match.GameFixture.result;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.match.GameFixture;
import dev.rejoin.platform.db.ConnectionBudget;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.testkit.ServiceRig.Player;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

class BoardServiceTest {
    private static final String SCORES = "score?level=load_BO";
    private final GameFixture gameFixture = new GameFixture();
    private final Player tony = gameFixture.signUp("Tony");
    private final Player bam = gameFixture.signUp("Bam");
    private final Player rodney = gameFixture.signUp("Rodney");

    @Test
    void theEarlierOfEqualScoresStandsHigherAndTheLowerIdOfEqualRatings() {
        gameFixture.play(BOSTON, scored(rodney, 50, 5), scored(bam, 50, 1));
        gameFixture.play(BOSTON, scored(tony, 50, 5), scored(rodney, 50, 5));
        gameFixture.play(BOSTON, scored(bam, 50, 5), scored(tony, 1, 1));

        assertThat(ids(SCORES)).containsExactly(bam.id(), rodney.id(), tony.id());
        assertThat(ids("combo?level=load_BO")).containsExactly(rodney.id(), tony.id(), bam.id());
        assertThat(numbers(gameFixture.board("rating"), "value")).containsExactly(220, 220, 220);
        assertThat(ids("rating")).containsExactly(tony.id(), bam.id(), rodney.id());
        assertThat(numbers(gameFixture.board("rating"), "position")).containsExactly(1, 2, 3);
    }

    @Test
    void upkeepPassesOverBoardsThatAreInLongUse() {
        gameFixture.play(BOSTON, scored(tony, 2, 0), scored(bam, 1, 0));

        RIG.bean(BoardCache.class)
                .read(
                        gameFixture.game,
                        held -> assertThat(CompletableFuture.runAsync(() -> RIG.time.advanceSeconds(2)))
                                .succeedsWithin(Duration.ofSeconds(9)));

        assertThat(ids(SCORES)).containsExactly(tony.id(), bam.id());
    }

    @Test
    void aroundCentresThePageAndShiftsItToStayFull() {
        gameFixture.crowd(20);
        gameFixture.play(BOSTON, scored(tony, 99_000, 0), scored(bam, 10_500, 0), scored(rodney, 1, 0));

        assertThat(positionsAround(bam, 5)).containsExactly(10, 11, 12, 13, 14);
        assertThat(positionsAround(bam, 1)).containsExactly(12);
        assertThat(positionsAround(tony, 3)).containsExactly(1, 2, 3);
        assertThat(positionsAround(rodney, 3)).containsExactly(21, 22, 23);
        assertThat(positionsAround(rodney, 100)).hasSize(23);
        assertThat(numbers(gameFixture.allPages("/v1/boards/" + SCORES + "&limit=5&around=" + bam.id()), "position"))
                .isEqualTo(IntStream.rangeClosed(10, 23).boxed().toList());
        gameFixture
                .visitor
                .get("/v1/boards/score?level=load_TR&around=" + bam.id())
                .expectProblem(404, "not-found", "not on this board");
    }

    @Test
    void pagingSkipsAndRepeatsNobodyAmongTies() {
        gameFixture.crowd(50);
        List<Integer> everyone =
                IntStream.rangeClosed(1_000_001, 1_000_050).boxed().toList();

        List<JsonNode> combos = gameFixture.allPages("/v1/boards/combo?level=load_BO&limit=7");
        assertThat(numbers(combos, "value")).containsOnly(0);
        assertThat(numbers(combos, "profile/id")).isEqualTo(everyone);
        assertThat(gameFixture.allPages("/v1/boards/rating?limit=2"))
                .hasSize(50)
                .isEqualTo(gameFixture.board("rating"));
    }

    @Test
    void aCursorKeepsItsPlaceWhenItsPlayerGoesAndAnotherOvertakes() {
        Player eric = gameFixture.signUp("Eric");
        gameFixture.play(BOSTON, scored(tony, 5, 0), scored(bam, 5, 0), scored(rodney, 5, 0));
        String next = gameFixture
                .visitor
                .get("/v1/boards/" + SCORES + "&limit=2")
                .json()
                .get("next")
                .asString();

        gameFixture.erase(bam);
        gameFixture.play(BOSTON, scored(eric, 9, 0), scored(tony, 1, 0));

        assertThat(ids(SCORES + "&after=" + next)).containsExactly(rodney.id());
        gameFixture.visitor.get("/v1/boards/rating?after=" + next).expectProblem(400, "invalid", "'after'");
    }

    @Test
    void aMatchBelongsToTheUtcMonthOfItsResult() {
        YearMonth month = YearMonth.from(RIG.time.instant().atOffset(ZoneOffset.UTC));
        Instant end = month.plusMonths(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
        RIG.time.skip(Duration.between(RIG.time.instant(), end).minusMillis(1));
        gameFixture.play(BOSTON, scored(tony, 900, 1), scored(bam, 800, 1));
        String late = gameFixture.ready(BOSTON, tony, rodney);
        assertThat(values(SCORES + "&period=month")).containsExactly(900, 800);

        RIG.time.skip(Duration.ofMillis(1));
        assertThat(values(SCORES + "&period=month")).isEmpty();
        tony.http()
                .put(late + "/result", result(scored(tony, 10, 1), scored(rodney, 20, 1)))
                .expect(200);

        assertThat(values(SCORES + "&period=month")).containsExactly(20, 10);
        assertThat(values(SCORES + "&period=" + month.plusMonths(1))).containsExactly(20, 10);
        assertThat(values(SCORES + "&period=" + month)).containsExactly(900, 800);
        assertThat(values(SCORES + "&period=all")).containsExactly(900, 800, 20);
        assertThat(values(SCORES + "&period=2004-10")).isEmpty();
    }

    @Test
    void aBigRatingBoardTrailsANewMarkByTenSecondsAtMostAndStatsNotAtAll() {
        int crowd = GameBoards.FEW_PLAYERS + 1;
        String best = "rating?limit=1&around=" + (1_000_000 + crowd);
        gameFixture.crowd(crowd);
        assertThat(elsewhere(gameFixture.visitor).get("/v1/boards/" + best).items())
                .isEqualTo(gameFixture.board(best));
        GameFixture.PlayerScore[] ten = IntStream.range(0, 10)
                .mapToObj(n -> scored(gameFixture.signUp("Pro"), 2000L * crowd, 0))
                .toArray(GameFixture.PlayerScore[]::new);
        assertThat(values(best)).containsExactly(110);

        gameFixture.play(BOSTON, ten);

        assertThat(gameFixture
                        .visitor
                        .get("/v1/stats/" + (1_000_000 + crowd))
                        .json()
                        .get("rating")
                        .asInt())
                .isEqualTo(105);
        RIG.time.advanceSeconds(10);
        assertThat(values(best)).containsExactly(105);
        assertThat(numbers(
                        elsewhere(gameFixture.visitor).get("/v1/boards/" + best).items(), "value"))
                .containsExactly(105);
        assertThat(gameFixture.allPages("/v1/boards/" + SCORES + "&period=month&limit=1000"))
                .hasSize(crowd + 10);
    }

    @Test
    void aLevelThatLeavesTheGameFileEarnsNothingUntilItIsBack() {
        gameFixture.play(BOSTON, scored(tony, 2300, 5), scored(bam, 1994, 5));
        assertThat(values("rating")).containsExactly(210, 196);

        gameFixture.changeFile("name: G\nlevels: [{name: Berlin, script: load_BE}]\nrating: {scheme: level-bests}");
        assertThat(values("rating")).containsExactly(10, 10);
        assertThat(gameFixture.rating(bam)).isEqualTo(10);

        RIG.add(gameFixture.game);
        assertThat(values("rating")).containsExactly(210, 196);
    }

    @Test
    void anIdleGameHoldsNoConnection() throws SQLException {
        gameFixture.play(BOSTON, scored(tony, 2, 2), scored(bam, 1, 1));
        assertThat(gameFixture.board("rating")).hasSize(2);
        gameFixture.play(BOSTON, scored(tony, 3, 3), scored(bam, 1, 1));
        PostgresServer postgres = RIG.bean(ConnectionBudget.class).postgres();

        try (Connection home = postgres.connect(postgres.homeDatabase())) {
            JdbcClient.MappedQuerySpec<Integer> connections = JdbcClient.create(
                            new SingleConnectionDataSource(home, true))
                    .sql("SELECT count(*) FROM pg_stat_activity WHERE datname = ? AND application_name = 'rejoin'")
                    .param(postgres.databaseOf(gameFixture.game.id()))
                    .query(Integer.class);
            assertThat(connections.single()).isPositive();
            RIG.time.advanceSeconds(90);
            await().until(() -> connections.single() == 0);
        }
    }

    private List<Integer> ids(String query) {
        return numbers(gameFixture.board(query), "profile/id");
    }

    private List<Integer> values(String query) {
        return numbers(gameFixture.board(query), "value");
    }

    private List<Integer> positionsAround(Player player, int limit) {
        return numbers(gameFixture.board(SCORES + "&limit=" + limit + "&around=" + player.id()), "position");
    }
}
