package dev.rejoin.match.board;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Board;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.BoardQuery;
import dev.rejoin.match.entry.BoardPeriod;
import dev.rejoin.match.rating.LevelParser;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names a board on one level in one period.
 *
 * @param board null for the rating board, which has no level, and no period but all time
 * @param level 0 unless the board is per level
 */
public record BoardId(@Nullable Board board, int level, BoardPeriod period) {

    public static final BoardId RATING = new BoardId(null, 0, BoardPeriod.ALL_TIME);

    static BoardId parse(Game game, BoardQuery query, Instant now) {
        BoardPeriod period = BoardPeriod.parse(query.period(), now);
        String id = query.board();
        String level = query.level();
        Board board = id.equals(Board.RATING_ID) ? null : boardOf(game, id);
        if (board != null && board.rule().perLevel()) {
            return new BoardId(board, levelOf(game, level), period);
        }
        if (level != null) {
            throw Refusal.invalid("The " + id + " board takes no 'level'.");
        }
        if (board == null && !period.equals(BoardPeriod.ALL_TIME)) {
            throw Refusal.invalid("The rating board has no 'period' but all.");
        }
        return new BoardId(board, 0, period);
    }

    /** Tells this list's cursors from those of others. */
    String name() {
        return (board == null ? Board.RATING_ID : board.id()) + "/" + level + "/" + period.code();
    }

    long valueOf(Ranking.Place place) {
        return board == null ? place.value() : board.rule().oriented(place.value());
    }

    /** Any game answers for score and combo, if only with an empty page. */
    private static Board boardOf(Game game, String id) {
        return Stream.concat(game.boards().stream(), Board.OF_LEVEL_BESTS.stream())
                .filter(board -> board.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no board %s, only %s."
                        .formatted(
                                InputChecks.quote(id),
                                Stream.concat(game.boards().stream().map(Board::id), Stream.of(Board.RATING_ID))
                                        .collect(Collectors.joining(", ")))));
    }

    private static int levelOf(Game game, @Nullable String given) {
        String level = InputChecks.required("level", given);
        return game.level(LevelParser.checksumOf(level))
                .orElseThrow(() -> Refusal.notFound("This game has no level " + InputChecks.quote(level) + "."))
                .checksum();
    }
}
