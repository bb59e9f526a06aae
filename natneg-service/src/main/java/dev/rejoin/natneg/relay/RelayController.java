package dev.rejoin.natneg.relay;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.live.Caller;
import java.net.InetAddress;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RelayController {
    private final JoinRelays relays;

    RelayController(JoinRelays relays) {
        this.relays = relays;
    }

    @PostMapping("/v1/nat/{join}/relay")
    JoinRelays.Access request(
            Caller caller,
            @PathVariable String join,
            @RequestHeader(name = Hop.LOCAL_ADDRESS, defaultValue = "") String reachedAt) {
        return relays.request(caller, join, Addresses.parseIp(reachedAt).orElseGet(InetAddress::getLoopbackAddress));
    }
}
