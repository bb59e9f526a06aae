package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.api.AddressRanges;
import dev.rejoin.contracts.api.IpAddresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;

/** The proxies in front of the gateway, which may say whom they speak for. */
@Component
public class TrustedProxies {
    private final AddressRanges ranges;

    public TrustedProxies(PublicPortProperties properties) {
        this.ranges = AddressRanges.parse(PublicPortProperties.TRUSTED_PROXIES, properties.trustedProxies());
    }

    boolean contains(InetAddress peer) {
        return ranges.contains(peer);
    }

    public String scheme(InetAddress peer, ServerHttpRequest request) {
        boolean secure =
                contains(peer) && "https".equalsIgnoreCase(request.getHeaders().getFirst("X-Forwarded-Proto"));
        return secure ? "https" : request.getURI().getScheme();
    }

    /** Each proxy appends whom it heard from. The last entry that is no trusted proxy is the last that can be believed. */
    public InetAddress playerAddress(InetAddress peer, HttpHeaders headers) {
        InetAddress address = peer;
        if (contains(address)) {
            String[] hops =
                    String.join(",", headers.getOrEmpty("X-Forwarded-For")).split(",", -1);
            for (int i = hops.length - 1; i >= 0 && contains(address); i--) {
                String hop = hops[i].strip();
                Optional<InetAddress> earlier =
                        IpAddresses.parseIp(hop).or(() -> IpAddresses.parse(hop).map(InetSocketAddress::getAddress));
                if (earlier.isEmpty()) {
                    break;
                }
                address = earlier.get();
            }
        }
        return address;
    }
}
