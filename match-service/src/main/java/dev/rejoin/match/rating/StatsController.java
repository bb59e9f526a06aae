package dev.rejoin.match.rating;

import dev.rejoin.platform.game.Game;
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
    Stats stats(Game game, @PathVariable int profileId) {
        return stats.of(game, profileId);
    }
}
