package dev.rejoin.cli.doctor;

import dev.rejoin.client.RejoinClient;
import dev.rejoin.contracts.api.AddressScope;
import dev.rejoin.contracts.api.IpAddresses;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import java.util.stream.Collectors;

/** Sends a Binding request to each STUN address that the game gives its players. */
final class StunStep {
    private static final int MAX_ADDRESSES = 16;

    private StunStep() {}

    static Finding stun(Examination examination) throws IOException {
        HttpAnswer game = examination.get("/v1/game");
        if (game.status() != 200) {
            return Finding.skip("motd-service does not say where STUN is.");
        }
        List<InetSocketAddress> servers = game.json()
                .path("stun")
                .valueStream()
                .flatMap(address -> IpAddresses.parse(address.asString("")).stream())
                .limit(MAX_ADDRESSES)
                .toList();
        if (servers.isEmpty()) {
            return Finding.fail(
                    "The game names no STUN address.",
                    "Start natneg-service, with the same rejoin.redis.url as the other services. If it runs, 'rejoin admin health' shows whether its public hostname can be looked up.");
        }
        List<Finding> findings =
                servers.stream().map(server -> ask(examination, server)).toList();
        List<Finding> failures = findings.stream()
                .filter(finding -> finding.verdict() == Finding.Verdict.FAIL)
                .toList();
        if (failures.isEmpty()) {
            return findings.get(0);
        }
        String seen = failures.stream().map(Finding::seen).collect(Collectors.joining(" "));
        // Clients go on to the next address.
        return failures.size() == findings.size()
                ? Finding.fail(seen, failures.get(0).advice())
                : Finding.warn(seen, failures.get(0).advice());
    }

    /** Whether someone who can reach the gateway is sent to an address that only a nearer machine could reach. */
    static boolean isOutOfReach(InetAddress stun, InetAddress gateway) {
        return AddressScope.of(stun).compareTo(AddressScope.of(gateway)) < 0;
    }

    private static Finding ask(Examination examination, InetSocketAddress server) {
        String address = IpAddresses.format(server);
        if (isOutOfReach(server.getAddress(), examination.addresses.get(0))) {
            return Finding.fail(
                    "Players are sent to " + address + ", which is a private address.",
                    "Set rejoin.public-address or rejoin.stun.public-address to the address that players reach, and listen beyond loopback (--bind).");
        }
        try (RejoinClient client = RejoinClient.create(examination.url);
                DatagramSocket socket = new DatagramSocket()) {
            InetSocketAddress mapped = client.nat().publicAddress(socket, server);
            if (AddressScope.isPrivate(mapped.getAddress()) && !AddressScope.isPrivate(server.getAddress())) {
                return Finding.warn(
                        "UDP " + address + " sees this machine at the private address "
                                + IpAddresses.format(mapped.getAddress()) + ".",
                        "Unless this machine is on the server's own network, something rewrites players' addresses. On Kubernetes, set externalTrafficPolicy: Local.");
            }
            return Finding.ok("UDP " + address + " sees this machine as " + IpAddresses.format(mapped.getAddress()));
        } catch (IOException | UnsupportedAddressTypeException e) {
            return Finding.fail(
                    Examination.reason(e),
                    "Open and forward UDP %d (rejoin.stun.port), and check that %s is right (rejoin.stun.public-address)."
                            .formatted(server.getPort(), IpAddresses.format(server.getAddress())));
        }
    }
}
