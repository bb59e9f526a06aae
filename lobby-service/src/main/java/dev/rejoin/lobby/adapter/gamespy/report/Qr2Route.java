package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.lobby.server.ProtocolData;
import java.util.Optional;

/** The replica that a QR2 host reports to, the address that it reports from, and its number for this start. */
record Qr2Route(String replica, String source, int instance) {
    /** Empty for a server that takes no messages, as those of version 1 do not. */
    static Optional<Qr2Route> of(ListedServer server) {
        return Optional.ofNullable(server.protocolData())
                .map(ProtocolData::messageRoute)
                .map(route -> Json.read(route, Qr2Route.class));
    }
}
