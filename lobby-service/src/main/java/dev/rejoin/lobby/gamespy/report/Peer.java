package dev.rejoin.lobby.gamespy.report;

import dev.rejoin.platform.net.Datagram;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.net.InetSocketAddress;

/** An address, and the socket of ours that it wrote to, which alone gets through its NAT. */
record Peer(InetSocketAddress address, Datagram socket) {
    static Peer senderOf(Datagram datagram) {
        return new Peer(datagram.from(), datagram);
    }

    Peer atPort(int port) {
        return new Peer(new InetSocketAddress(address.getAddress(), port), socket);
    }

    void send(ToHost message) {
        socket.sendTo(address, message.encode());
    }
}
