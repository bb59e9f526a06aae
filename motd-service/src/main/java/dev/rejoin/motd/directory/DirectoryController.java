package dev.rejoin.motd.directory;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Hop;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DirectoryController {
    private final GameDirectory directory;

    DirectoryController(GameDirectory directory) {
        this.directory = directory;
    }

    @GetMapping("/v1/games")
    Page<GameDirectory.Listing> games(@RequestHeader(Hop.ORIGIN) String origin, Paging paging) {
        return directory.list(origin, paging);
    }

    @GetMapping("/v1/game")
    GameDirectory.Description game(Game game, @RequestHeader(Hop.LOCAL_ADDRESS) String reachedAt) {
        return directory.describe(game, Addresses.parseIp(reachedAt).orElseThrow());
    }
}
