package dev.rejoin.match.board;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.match.rating.BoardPeriod;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MonthlyBoardsTest {
    private static final BoardPeriod NOW = new BoardPeriod(202612);
    private final MonthlyBoards monthly = new MonthlyBoards();

    @Test
    void pastMonthsShareABudgetAndThisMonthStays() {
        int large = MonthlyBoards.PAST_ROWS * 2 / 5;
        ask(202612, large);
        ask(202601, large);
        ask(202602, large);
        ask(202601, large);
        ask(202603, large);
        ask(199901, 0);

        assertThat(monthly.months()).extracting(BoardPeriod::code).containsExactlyInAnyOrder(202612, 202601, 202603);
    }

    private void ask(int month, int players) {
        monthly.get(new LevelBoards.Key(new BoardPeriod(month), 1), NOW, key -> {
            LevelBoards boards = new LevelBoards();
            IntStream.rangeClosed(1, players).forEach(boards.rowIndex()::addIfAbsent);
            return boards;
        });
    }
}
