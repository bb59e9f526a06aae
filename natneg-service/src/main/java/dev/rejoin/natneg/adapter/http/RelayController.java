package dev.rejoin.natneg.adapter.http;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.natneg.relay.JoinRelays;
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
            @RequestHeader(name = InternalHeaders.LOCAL_ADDRESS, defaultValue = "") String reachedAt) {
        return relays.request(caller, join, IpAddresses.parseIp(reachedAt).orElseGet(InetAddress::getLoopbackAddress));
    }
}
