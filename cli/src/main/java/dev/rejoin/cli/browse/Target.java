package dev.rejoin.cli.browse;

import dev.rejoin.client.Server;
import dev.rejoin.wire.ping.Echo;
import dev.rejoin.wire.ping.StatusPing;
import dev.rejoin.wire.quake.QuakePing;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** Where to ping, and in which game's way. Servers that share both are pinged once. */
record Target(InetSocketAddress address, Server.QueryProtocol protocol) {
    static Optional<Target> of(Server server) {
        return Endpoint.forQueries(server)
                .filter(endpoint -> protocolOf(server) != Server.QueryProtocol.UNKNOWN)
                .map(endpoint -> new Target(endpoint.socket(), server.queryProtocol()));
    }

    /** The deployment may be a stranger's, and leave the field out. */
    static Server.QueryProtocol protocolOf(Server server) {
        return Objects.requireNonNullElse(server.queryProtocol(), Server.QueryProtocol.UNKNOWN);
    }

    byte[] request(long token) {
        return switch (protocol) {
            case QUAKEWORLD -> QuakePing.request();
            case QR1 -> StatusPing.request();
            default -> echo().request(token);
        };
    }

    boolean isAnsweredBy(byte[] reply, long token) {
        return switch (protocol) {
            case QUAKEWORLD -> QuakePing.isReply(reply);
            case QR1 -> StatusPing.isReply(reply);
            default -> Arrays.equals(reply, echo().reply(token));
        };
    }

    private Echo echo() {
        return protocol == Server.QueryProtocol.QR2 ? Echo.QR2 : Echo.REJOIN;
    }
}
