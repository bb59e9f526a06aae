package dev.rejoin.lobby.adapter.quake;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.wire.quake.MasterReplies;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class UrlListController {
    private final AddressList addresses;

    UrlListController(AddressList addresses) {
        this.addresses = addresses;
    }

    @GetMapping("/v1/servers.txt")
    ResponseEntity<byte[]> list(Game game) {
        return ResponseEntity.ok()
                .contentType(MediaType.TEXT_PLAIN)
                .body(MasterReplies.encodeUrlList(addresses.of(game)).getBytes(US_ASCII));
    }
}
