package dev.rejoin.cli.browse;

import dev.rejoin.client.Server;
import dev.rejoin.wire.ping.Echo;
import dev.rejoin.wire.quake.QuakePing;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Optional;

/** Where to ping, and in which game's way. Servers that share both are pinged once. */
record Target(InetSocketAddress address, Server.Protocol protocol) {
    static Optional<Target> of(Server server) {
        return Endpoint.of(server)
                .filter(endpoint -> server.protocol() != Server.Protocol.UNKNOWN)
                .map(endpoint -> new Target(endpoint.socket(), server.protocol()));
    }

    byte[] request(long token) {
        return protocol == Server.Protocol.QUAKEWORLD ? QuakePing.request() : echo().request(token);
    }

    boolean isAnsweredBy(byte[] reply, long token) {
        return protocol == Server.Protocol.QUAKEWORLD
                ? QuakePing.isReply(reply)
                : Arrays.equals(reply, echo().reply(token));
    }

    private Echo echo() {
        return protocol == Server.Protocol.GAMESPY ? Echo.QR2 : Echo.REJOIN;
    }
}
