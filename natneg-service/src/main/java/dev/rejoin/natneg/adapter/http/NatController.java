package dev.rejoin.natneg.adapter.http;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.natneg.candidates.CandidateExchange;
import dev.rejoin.natneg.relay.JoinRelays;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class NatController {
    private final CandidateExchange exchange;
    private final JoinRelays relays;

    record Offer(@Nullable List<String> candidates) {}

    NatController(CandidateExchange exchange, JoinRelays relays) {
        this.exchange = exchange;
        this.relays = relays;
    }

    @PutMapping("/v1/nat/{join}/candidates")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void offer(Caller caller, @PathVariable String join, @RequestBody Offer offer) {
        exchange.offer(caller, join, offer.candidates());
    }

    @PostMapping("/v1/nat/{join}/relay")
    JoinRelays.Access request(
            Caller caller,
            @PathVariable String join,
            @RequestHeader(name = InternalHeaders.LOCAL_ADDRESS, defaultValue = "") String reachedAt) {
        return relays.request(caller, join, IpAddresses.parseIp(reachedAt).orElseGet(InetAddress::getLoopbackAddress));
    }
}
