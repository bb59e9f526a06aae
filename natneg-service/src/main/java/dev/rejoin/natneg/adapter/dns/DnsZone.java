package dev.rejoin.natneg.adapter.dns;

import dev.rejoin.contracts.api.AddressScope;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.address.DefaultAddressProperties;
import dev.rejoin.platform.address.PublicAddresses;
import dev.rejoin.platform.address.TrackedAddress;
import dev.rejoin.platform.net.ListenAddresses;
import dev.rejoin.wire.gamespy.GameSpyHostnames;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The names that DNS answers for: the operator's, and those of whichever titles are being served. */
@Component
final class DnsZone {
    private final List<TrackedAddress> own;
    private final Map<String, TrackedAddress> records = new HashMap<>();
    private final GameCatalogue catalogue;
    private final RefusedRequests refused;

    DnsZone(
            DnsProperties properties,
            DefaultAddressProperties defaults,
            ListenAddresses ports,
            PublicAddresses addresses,
            GameCatalogue catalogue,
            RefusedRequests refused) {
        this.own =
                properties.hosts(ports, defaults).stream().map(addresses::track).toList();
        this.catalogue = catalogue;
        this.refused = refused;
        if (!own.isEmpty()) {
            properties.recordsByName().forEach((name, host) -> records.put(name, addresses.track(host)));
        }
    }

    /** Empty for a name that is not ours. It does not block. */
    Optional<TrackedAddress> find(String name, InetAddress asker) {
        return recordFor(name).or(() -> isLookedUpByATitle(name) ? ownFor(asker) : Optional.empty());
    }

    /** That of the name, or else of the nearest domain above it. */
    private Optional<TrackedAddress> recordFor(String name) {
        String domain = name;
        while (!records.containsKey(domain) && domain.contains(".")) {
            domain = domain.substring(domain.indexOf('.') + 1);
        }
        return Optional.ofNullable(records.get(domain));
    }

    private boolean isLookedUpByATitle(String name) {
        if (GameSpyHostnames.shared().contains(name)
                || !catalogue.byOldHostname(name).isEmpty()) {
            return true;
        }
        Optional<String> gamename = GameSpyHostnames.gamenameIn(name);
        boolean served = gamename.flatMap(catalogue::byGamename).isPresent();
        if (!served) {
            // The game will reach no other port, so only this tells the operator which title to add.
            gamename.ifPresent(unknown -> refused.unknownGame(WellKnownPort.DNS, unknown));
        }
        return served;
    }

    /** A console on Rejoin's own network gets the private address, if the operator gave one. */
    private Optional<TrackedAddress> ownFor(InetAddress asker) {
        return own.stream()
                .min(Comparator.<TrackedAddress, Boolean>comparing(address ->
                                address.ip().filter(AddressScope::isPrivate).isPresent()
                                        != AddressScope.isPrivate(asker))
                        .thenComparing(address -> address.ip().isEmpty()));
    }
}
