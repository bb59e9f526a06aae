package dev.rejoin.match.adapter.http;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.rating.PlayerStats;
import dev.rejoin.match.rating.StatsView;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StatsController {
    private final PlayerStats stats;

    StatsController(PlayerStats stats) {
        this.stats = stats;
    }

    @GetMapping("/v1/stats/{profileId}")
    StatsView stats(Game game, @PathVariable int profileId) {
        return stats.of(game, profileId);
    }
}
