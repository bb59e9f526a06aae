package dev.rejoin.match.adapter.http;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.board.BoardId;
import dev.rejoin.match.board.BoardService;
import dev.rejoin.match.rating.BoardPeriod;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BoardController {
    private final BoardService boards;
    private final Clock clock;

    BoardController(BoardService boards, Clock clock) {
        this.boards = boards;
        this.clock = clock;
    }

    @GetMapping("/v1/boards/{board}")
    Page<BoardService.Entry> board(
            Game game,
            @PathVariable String board,
            @RequestParam(required = false) @Nullable String level,
            @RequestParam(required = false) @Nullable String period,
            @RequestParam(required = false) @Nullable Integer around,
            Paging paging) {
        return boards.page(
                game, BoardId.parse(game, board, level, BoardPeriod.parse(period, clock.instant())), around, paging);
    }
}
