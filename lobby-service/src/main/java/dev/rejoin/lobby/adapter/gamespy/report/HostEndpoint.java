package dev.rejoin.lobby.adapter.gamespy.report;

import dev.rejoin.platform.net.Datagram;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.InetSocketAddress;

/** An address, and the socket of ours that it wrote to, which alone gets through its NAT. */
record HostEndpoint(InetSocketAddress address, Datagram socket) {
    static HostEndpoint senderOf(Datagram datagram) {
        return new HostEndpoint(datagram.from(), datagram);
    }

    HostEndpoint atPort(int port) {
        return new HostEndpoint(new InetSocketAddress(address.getAddress(), port), socket);
    }

    void send(ToHost message) {
        socket.sendTo(address, message.encode());
    }
}
