package dev.rejoin.cli.browse;

import dev.rejoin.client.Server;
import dev.rejoin.wire.ping.EchoPing;
import dev.rejoin.wire.ping.StatusPing;
import dev.rejoin.wire.quake.QuakePing;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** Where to ping, and in which game's way. Servers that share both are pinged once. */
record PingTarget(InetSocketAddress address, Server.QueryProtocol protocol) {
    static Optional<PingTarget> of(Server server) {
        return ServerAddress.forQueries(server)
                .filter(serverAddress -> protocolOf(server) != Server.QueryProtocol.UNKNOWN)
                .map(serverAddress -> new PingTarget(serverAddress.socket(), server.queryProtocol()));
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

    private EchoPing echo() {
        return protocol == Server.QueryProtocol.QR2 ? EchoPing.QR2 : EchoPing.REJOIN;
    }
}
