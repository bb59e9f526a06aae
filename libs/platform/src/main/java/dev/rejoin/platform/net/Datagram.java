package dev.rejoin.platform.net;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;

/** A datagram that has arrived. Keep it to send to its source later: only this socket gets through the sender's NAT. */
public final class Datagram {
    private final byte[] bytes;
    private final InetSocketAddress from;
    private final Channel socket;

    Datagram(byte[] bytes, InetSocketAddress from, Channel socket) {
        this.bytes = bytes;
        this.from = from;
        this.socket = socket;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Anyone can forge this. */
    public InetSocketAddress from() {
        return from;
    }

    public InetSocketAddress arrivedAt() {
        return (InetSocketAddress) socket.localAddress();
    }

    public void reply(byte[] answer) {
        sendTo(from, answer);
    }

    /** From the socket at which this arrived, on any thread. While that is congested the bytes are dropped, as UDP may do. */
    public void sendTo(InetSocketAddress target, byte[] payload) {
        send(socket, target, payload);
    }

    static void send(Channel socket, InetSocketAddress target, byte[] payload) {
        if (socket.isWritable()) {
            Object unused = socket.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(payload), target));
        }
    }
}
