package dev.rejoin.lobby.listing;

import dev.rejoin.contracts.api.AddressScope;
import dev.rejoin.platform.address.PublicAddresses;
import dev.rejoin.platform.address.PublicHost;
import dev.rejoin.platform.address.TrackedAddress;
import dev.rejoin.platform.net.BindAddress;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Keeps the addresses of Rejoin's own network, which mean nothing to the world, out of the lists. */
@Component
public class PublicAddress {
    public static final String SETTING = "rejoin.servers.public-address";
    public static final String ADVICE =
            "The server reports from a private address, which players elsewhere cannot reach. Rejoin's operator can set "
                    + SETTING
                    + " to the network's public IP address or hostname, or to lan if all players are on this network.";

    private final List<TrackedAddress> addresses;
    private final boolean byDefault;
    private final boolean lan;

    public PublicAddress(PublicAddressProperties properties, PublicAddresses publicAddresses, BindAddress bind) {
        String text = properties.publicAddress();
        byDefault = text.isEmpty();
        addresses = text.equalsIgnoreCase("lan")
                ? List.of()
                : publicAddresses.trackOrDefault(PublicHost.parse(text).stream().toList());
        lan = addresses.isEmpty() && (!byDefault || bind.ip().isLoopbackAddress());
    }

    /** What to tell players for a server at this address. Empty if there is nothing that they could use. */
    public Optional<InetAddress> of(InetAddress ip) {
        return !AddressScope.isPrivate(ip) || playersAreLocal() ? Optional.of(ip) : substitute();
    }

    /** Changes whenever {@link #of} does, for those who keep its answers. */
    public List<Optional<InetAddress>> current() {
        return addresses.stream().map(TrackedAddress::ip).toList();
    }

    /** So they are if they reach Rejoin itself only at private addresses. */
    private boolean playersAreLocal() {
        return addresses.isEmpty()
                ? lan
                : byDefault
                        && addresses.stream()
                                .allMatch(address -> address.ip()
                                        .filter(AddressScope::isPrivate)
                                        .isPresent());
    }

    /** Among Rejoin's own addresses, only a public IPv4 one is the router's, and so the neighbours' too. */
    private Optional<InetAddress> substitute() {
        return addresses.stream()
                .flatMap(address -> address.ip().stream())
                .filter(ip -> !byDefault || (ip instanceof Inet4Address && !AddressScope.isPrivate(ip)))
                .findFirst();
    }

    /** What to tell a game that its own address is. It must be the one that a server of its would be listed under. */
    public InetAddress seenAs(InetAddress ip) {
        return of(ip).orElse(ip);
    }
}
