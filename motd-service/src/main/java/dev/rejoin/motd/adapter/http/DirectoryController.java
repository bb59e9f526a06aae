package dev.rejoin.motd.adapter.http;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.motd.directory.GameDirectory;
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
    Page<GameDirectory.Listing> games(@RequestHeader(InternalHeaders.ORIGIN) String origin, Paging paging) {
        return directory.list(origin, paging);
    }

    @GetMapping("/v1/game")
    GameDirectory.Description game(Game game, @RequestHeader(InternalHeaders.LOCAL_ADDRESS) String reachedAt) {
        return directory.describe(game, IpAddresses.parseIp(reachedAt).orElseThrow());
    }
}
