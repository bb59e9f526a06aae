package dev.rejoin.cli.doctor;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.quake.MasterReplies;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Asks the QuakeWorld master for its list, at the address by which the gateway was reached. */
final class MasterStep {
    private static final Port PORT = Port.QUAKEWORLD_MASTER;

    private MasterStep() {}

    static Finding master(Walk walk) throws IOException {
        int port = walk.get("/v1/game").json().path("ports").path(PORT.id()).asInt(0);
        if (port < 1 || port > 0xffff) {
            return Finding.skip("The game names no QuakeWorld master port.");
        }
        String master = "UDP " + Addresses.format(walk.addresses.get(0), port);
        Probe probe = new Probe(new InetSocketAddress(walk.addresses.get(0), port), walk.surroundings.timeout());
        try {
            return MasterReplies.decodeList(probe.udp(MasterMessage.LIST_REQUEST.encode()))
                    .map(servers -> Finding.ok(master + " lists " + servers.size() + " servers"))
                    .orElseGet(() -> Finding.fail(
                            master + " answers, but not with a list.",
                            "Check that the port is forwarded to lobby-service."));
        } catch (IOException e) {
            return Finding.fail(
                    master + " sends no list: " + Walk.reason(e) + ".",
                    "Open and forward UDP %d (%s). A long list also needs IP fragments to pass."
                            .formatted(port, PORT.setting()));
        }
    }
}
