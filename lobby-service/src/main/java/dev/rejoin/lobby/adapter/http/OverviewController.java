package dev.rejoin.lobby.adapter.http;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.lobby.overview.RoomOverview;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OverviewController {
    private final RoomOverview overview;

    OverviewController(RoomOverview overview) {
        this.overview = overview;
    }

    @GetMapping("/v1/rooms")
    Page<RoomOverview.RoomView> rooms(Game game, Paging paging) {
        List<RoomOverview.RoomView> rooms = overview.of(game);
        return paging.slice(IntStream.range(0, rooms.size()).boxed().toList(), Integer.class, position -> position)
                .map(rooms::get);
    }
}
