package dev.rejoin.match.board;

import static dev.rejoin.match.Arena.BOSTON;
import static dev.rejoin.match.Arena.RIG;
import static dev.rejoin.match.Arena.elsewhere;
import static dev.rejoin.match.Arena.made;
import static dev.rejoin.match.Arena.numbers;
import static dev.rejoin.match.Arena.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.match.Arena;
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
    private final Arena arena = new Arena();
    private final Player tony = arena.signUp("Tony");
    private final Player bam = arena.signUp("Bam");
    private final Player rodney = arena.signUp("Rodney");

    @Test
    void theEarlierOfEqualScoresStandsHigherAndTheLowerIdOfEqualRatings() {
        arena.play(BOSTON, made(rodney, 50, 5), made(bam, 50, 1));
        arena.play(BOSTON, made(tony, 50, 5), made(rodney, 50, 5));
        arena.play(BOSTON, made(bam, 50, 5), made(tony, 1, 1));

        assertThat(ids(SCORES)).containsExactly(bam.id(), rodney.id(), tony.id());
        assertThat(ids("combo?level=load_BO")).containsExactly(rodney.id(), tony.id(), bam.id());
        assertThat(numbers(arena.board("rating"), "value")).containsExactly(220, 220, 220);
        assertThat(ids("rating")).containsExactly(tony.id(), bam.id(), rodney.id());
        assertThat(numbers(arena.board("rating"), "position")).containsExactly(1, 2, 3);
    }

    @Test
    void upkeepPassesOverBoardsThatAreInLongUse() {
        arena.play(BOSTON, made(tony, 2, 0), made(bam, 1, 0));

        RIG.bean(BoardCache.class)
                .read(
                        arena.game,
                        held -> assertThat(CompletableFuture.runAsync(() -> RIG.time.advanceSeconds(2)))
                                .succeedsWithin(Duration.ofSeconds(9)));

        assertThat(ids(SCORES)).containsExactly(tony.id(), bam.id());
    }

    @Test
    void aroundCentresThePageAndShiftsItToStayFull() {
        arena.crowd(20);
        arena.play(BOSTON, made(tony, 99_000, 0), made(bam, 10_500, 0), made(rodney, 1, 0));

        assertThat(positionsAround(bam, 5)).containsExactly(10, 11, 12, 13, 14);
        assertThat(positionsAround(bam, 1)).containsExactly(12);
        assertThat(positionsAround(tony, 3)).containsExactly(1, 2, 3);
        assertThat(positionsAround(rodney, 3)).containsExactly(21, 22, 23);
        assertThat(positionsAround(rodney, 100)).hasSize(23);
        assertThat(numbers(arena.allPages("/v1/boards/" + SCORES + "&limit=5&around=" + bam.id()), "position"))
                .isEqualTo(IntStream.rangeClosed(10, 23).boxed().toList());
        arena.visitor
                .get("/v1/boards/score?level=load_TR&around=" + bam.id())
                .expectProblem(404, "not-found", "not on this board");
    }

    @Test
    void pagingSkipsAndRepeatsNobodyAmongTies() {
        arena.crowd(50);
        List<Integer> everyone =
                IntStream.rangeClosed(1_000_001, 1_000_050).boxed().toList();

        List<JsonNode> combos = arena.allPages("/v1/boards/combo?level=load_BO&limit=7");
        assertThat(numbers(combos, "value")).containsOnly(0);
        assertThat(numbers(combos, "profile/id")).isEqualTo(everyone);
        assertThat(arena.allPages("/v1/boards/rating?limit=2")).hasSize(50).isEqualTo(arena.board("rating"));
    }

    @Test
    void aCursorKeepsItsPlaceWhenItsPlayerGoesAndAnotherOvertakes() {
        Player eric = arena.signUp("Eric");
        arena.play(BOSTON, made(tony, 5, 0), made(bam, 5, 0), made(rodney, 5, 0));
        String next = arena.visitor
                .get("/v1/boards/" + SCORES + "&limit=2")
                .json()
                .get("next")
                .asString();

        arena.erase(bam);
        arena.play(BOSTON, made(eric, 9, 0), made(tony, 1, 0));

        assertThat(ids(SCORES + "&after=" + next)).containsExactly(rodney.id());
        arena.visitor.get("/v1/boards/rating?after=" + next).expectProblem(400, "invalid", "'after'");
    }

    @Test
    void aMatchBelongsToTheUtcMonthOfItsResult() {
        YearMonth month = YearMonth.from(RIG.time.instant().atOffset(ZoneOffset.UTC));
        Instant end = month.plusMonths(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
        RIG.time.skip(Duration.between(RIG.time.instant(), end).minusMillis(1));
        arena.play(BOSTON, made(tony, 900, 1), made(bam, 800, 1));
        String late = arena.ready(BOSTON, tony, rodney);
        assertThat(values(SCORES + "&period=month")).containsExactly(900, 800);

        RIG.time.skip(Duration.ofMillis(1));
        assertThat(values(SCORES + "&period=month")).isEmpty();
        tony.http()
                .put(late + "/result", result(made(tony, 10, 1), made(rodney, 20, 1)))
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
        arena.crowd(crowd);
        assertThat(elsewhere(arena.visitor).get("/v1/boards/" + best).items()).isEqualTo(arena.board(best));
        Arena.Made[] ten = IntStream.range(0, 10)
                .mapToObj(n -> made(arena.signUp("Pro"), 2000L * crowd, 0))
                .toArray(Arena.Made[]::new);
        assertThat(values(best)).containsExactly(110);

        arena.play(BOSTON, ten);

        assertThat(arena.visitor
                        .get("/v1/stats/" + (1_000_000 + crowd))
                        .json()
                        .get("rating")
                        .asInt())
                .isEqualTo(105);
        RIG.time.advanceSeconds(10);
        assertThat(values(best)).containsExactly(105);
        assertThat(numbers(elsewhere(arena.visitor).get("/v1/boards/" + best).items(), "value"))
                .containsExactly(105);
        assertThat(arena.allPages("/v1/boards/" + SCORES + "&period=month&limit=1000"))
                .hasSize(crowd + 10);
    }

    @Test
    void aLevelThatLeavesTheGameFileEarnsNothingUntilItIsBack() {
        arena.play(BOSTON, made(tony, 2300, 5), made(bam, 1994, 5));
        assertThat(values("rating")).containsExactly(210, 196);

        arena.changeFile("name: G\nlevels: [{name: Berlin, script: load_BE}]\nrating: {scheme: level-bests}");
        assertThat(values("rating")).containsExactly(10, 10);
        assertThat(arena.rating(bam)).isEqualTo(10);

        RIG.add(arena.game);
        assertThat(values("rating")).containsExactly(210, 196);
    }

    @Test
    void anIdleGameHoldsNoConnection() throws SQLException {
        arena.play(BOSTON, made(tony, 2, 2), made(bam, 1, 1));
        assertThat(arena.board("rating")).hasSize(2);
        arena.play(BOSTON, made(tony, 3, 3), made(bam, 1, 1));
        PostgresServer postgres = RIG.bean(ConnectionBudget.class).postgres();

        try (Connection home = postgres.connect(postgres.homeDatabase())) {
            JdbcClient.MappedQuerySpec<Integer> connections = JdbcClient.create(
                            new SingleConnectionDataSource(home, true))
                    .sql("SELECT count(*) FROM pg_stat_activity WHERE datname = ? AND application_name = 'rejoin'")
                    .param(postgres.databaseOf(arena.game.id()))
                    .query(Integer.class);
            assertThat(connections.single()).isPositive();
            RIG.time.advanceSeconds(90);
            await().until(() -> connections.single() == 0);
        }
    }

    private List<Integer> ids(String query) {
        return numbers(arena.board(query), "profile/id");
    }

    private List<Integer> values(String query) {
        return numbers(arena.board(query), "value");
    }

    private List<Integer> positionsAround(Player player, int limit) {
        return numbers(arena.board(SCORES + "&limit=" + limit + "&around=" + player.id()), "position");
    }
}
