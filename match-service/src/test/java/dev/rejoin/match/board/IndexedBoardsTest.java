package dev.rejoin.match.board;

import static dev.rejoin.match.GameFixture.BOSTON;
import static dev.rejoin.match.GameFixture.RIG;
import static dev.rejoin.match.GameFixture.numbers;
import static dev.rejoin.match.GameFixture.scored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Board;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.contracts.match.BoardQuery;
import dev.rejoin.match.GameFixture;
import dev.rejoin.match.entry.BoardPeriod;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.testkit.ServiceRig.Player;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class IndexedBoardsTest {
    private static final String SCORES = "score?level=" + BOSTON;

    private final GameFixture gameFixture = new GameFixture();
    private final BoardCache cache = RIG.bean(BoardCache.class);

    @Test
    void aLargeBoardIsAnsweredAtOnceAndLoadedInTheBackground() {
        int players = IndexedBoards.FEW_ROWS + 1;
        execute("""
                INSERT INTO match.player SELECT n, n, 'extra', 1 FROM generate_series(1, %d) n;
                INSERT INTO match.board_entry SELECT id, 0, 1, %d, -id, 0 FROM match.player
                """.formatted(players, Level.checksumOf(BOSTON)));
        BoardId board = new BoardId(Board.SCORE, Level.checksumOf(BOSTON), BoardPeriod.ALL_TIME);

        assertThat(cache.readIfLoaded(gameFixture.game, board, boards -> true)).isEmpty();
        assertThat(numbers(gameFixture.board(SCORES + "&limit=3&around=2"), "position"))
                .containsExactly(players - 2, players - 1, players);
        await().until(() -> cache.read(gameFixture.game, boards -> boards.holds(board)));
        boolean ratingsInMemory =
                cache.read(gameFixture.game, boards -> boards.derivedRatings().isPresent());
        assertThat(ratingsInMemory)
                .as("a page need not read its players' bests")
                .isTrue();
    }

    @Test
    void whileMemoryIsBusyTheDatabaseGivesTheSamePages() {
        gameFixture.crowd(20);
        execute("""
                UPDATE match.board_entry SET sort_key = sort_key / 3000, revision = player % 2;
                INSERT INTO match.banned_account VALUES (1000012)
                """);

        assertSameFromBoth(() -> {
            List<Object> answers = new ArrayList<>();
            answers.add(gameFixture.allPages("/v1/boards/" + SCORES + "&limit=10"));
            for (int around : List.of(1_000_001, 1_000_010, 1_000_012, 1_000_019)) {
                answers.add(gameFixture
                        .visitor
                        .get("/v1/boards/" + SCORES + "&limit=4&around=" + around)
                        .json());
            }
            answers.add(RIG.bean(BoardService.class)
                    .pageAmong(
                            gameFixture.game,
                            new BoardQuery("score", BOSTON, null, null, new Paging(10, null)),
                            List.of(1_000_003, 1_000_012, 1_000_017, 7)));
            return answers;
        });
    }

    @Test
    void soItDoesForRatingsThatAreStored() {
        gameFixture.crowd(20);
        gameFixture.changeFile("name: G\nrating: {scheme: glicko-2}");
        execute("UPDATE match.standing SET skill_rating = player % 5");

        assertSameFromBoth(() -> gameFixture.allPages("/v1/boards/rating?limit=5&around=1000002"));
        assertThat(gameFixture.board("rating")).hasSize(16);
    }

    @Test
    void andForThoseThatFollowFromBestsAndMarks() {
        gameFixture.crowd(20);
        Player ann = gameFixture.signUp("Ann");
        Player bob = gameFixture.signUp("Bob");
        gameFixture.play(BOSTON, scored(ann, 2_000_000_000, 7), scored(bob, 1_900_000_000, 0));
        gameFixture.play("load_SE", scored(ann, 0, 1994), scored(bob, 5, 2300), scored(gameFixture.signUp("Cy"), 3, 1));
        gameFixture.play(BOSTON, scored(ann, 1, 1), scored(gameFixture.signUp("Di"), 1_800_000_000, 0));
        execute("INSERT INTO match.banned_account VALUES (1000012)");

        assertSameFromBoth(() -> List.of(
                gameFixture.allPages("/v1/boards/rating?limit=9"),
                gameFixture.board("rating?limit=3&around=1000009"),
                RIG.bean(BoardService.class)
                        .pageAmong(
                                gameFixture.game,
                                new BoardQuery("rating", null, null, null, new Paging(10, null)),
                                List.of(bob.id(), 1_000_003, 1_000_012))));
        assertThat(gameFixture.board("rating")).hasSize(23);
    }

    private void assertSameFromBoth(Supplier<Object> pages) {
        Object fromDatabase = cache.read(
                gameFixture.game, held -> CompletableFuture.supplyAsync(pages).join());
        assertThat(fromDatabase).isEqualTo(pages.get());
    }

    private void execute(String statements) {
        RIG.bean(GameDatabase.class)
                .change(
                        gameFixture.game,
                        () -> RIG.bean(JdbcClient.class).sql(statements).update());
    }
}
