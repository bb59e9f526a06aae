package dev.rejoin.match.board;

import dev.rejoin.match.rating.Period;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.game.Game;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BoardController {
    private final Boards boards;
    private final Clock clock;

    BoardController(Boards boards, Clock clock) {
        this.boards = boards;
        this.clock = clock;
    }

    @GetMapping("/v1/boards/{board}")
    Page<Boards.Entry> board(
            Game game,
            @PathVariable String board,
            @RequestParam(required = false) @Nullable String level,
            @RequestParam(required = false) @Nullable String period,
            @RequestParam(required = false) @Nullable Integer around,
            Paging paging) {
        return boards.page(
                game, Board.parse(game, board, level, Period.parse(period, clock.instant())), around, paging);
    }
}
