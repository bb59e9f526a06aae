package dev.rejoin.cli.doctor;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.quake.MasterReplies;
import java.io.IOException;

/** Asks the QuakeWorld master for its list, at the address by which the gateway was reached. */
final class MasterStep {
    private static final WellKnownPort PORT = WellKnownPort.QUAKEWORLD_MASTER;

    private MasterStep() {}

    static Finding master(Examination examination) throws IOException {
        int port =
                examination.get("/v1/game").json().path("ports").path(PORT.id()).asInt(0);
        if (port < 1 || port > 0xffff) {
            return Finding.skip("The game names no QuakeWorld master port.");
        }
        String master = "UDP " + IpAddresses.format(examination.addresses.get(0), port);
        SocketProbe probe = examination.probe(examination.addresses.get(0), port);
        try {
            return MasterReplies.decodeList(probe.udp(MasterMessage.LIST_REQUEST.encode()))
                    .map(servers -> Finding.ok(master + " lists " + servers.size() + " servers"))
                    .orElseGet(() -> Finding.fail(
                            master + " answers, but not with a list.",
                            "Check that the port is forwarded to lobby-service."));
        } catch (IOException e) {
            return Finding.fail(
                    master + " sends no list: " + Examination.reason(e) + ".",
                    "Open and forward UDP %d (%s). A long list also needs IP fragments to pass."
                            .formatted(port, PORT.setting()));
        }
    }
}
