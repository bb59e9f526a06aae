package dev.rejoin.natneg.adapter.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.gamespy.natneg.NatMessage.AddressCheck;
import dev.rejoin.wire.gamespy.natneg.NatMessage.AddressReply;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Connect;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Init;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Origin;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Report;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ReportAck;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;

/** A game's two sockets at a loopback address. What it claims as its own address decides what NAT it seems to have. */
final class NatClient implements AutoCloseable {
    final DatagramSocket game;
    DatagramSocket second;
    int version = 4;
    boolean usesGameSocket = true;
    String gamename;
    InetSocketAddress local;

    /** Behind a NAT that keeps port numbers. */
    NatClient(String ip, String gamename) throws IOException {
        this.game = open(ip);
        this.second = open(ip);
        this.gamename = gamename;
        this.local = new InetSocketAddress(ip("10.0.0.1"), game.getLocalPort());
    }

    static InetAddress ip(String text) {
        return IpAddresses.parseIp(text).orElseThrow();
    }

    static DatagramSocket open(String ip) throws IOException {
        DatagramSocket socket = new DatagramSocket(0, ip(ip));
        socket.setSoTimeout(20_000);
        return socket;
    }

    static InetSocketAddress addressOf(DatagramSocket socket) {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    static void send(DatagramSocket socket, InetSocketAddress to, byte[] bytes) throws IOException {
        socket.send(new DatagramPacket(bytes, bytes.length, to));
    }

    static DatagramPacket receive(DatagramSocket socket) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[2000], 2000);
        socket.receive(packet);
        packet.setData(Arrays.copyOf(packet.getData(), packet.getLength()));
        return packet;
    }

    static NatMessage next(DatagramSocket socket) throws IOException {
        return NatMessage.decode(receive(socket).getData()).orElseThrow();
    }

    /** Behind a NAT that picks other port numbers. */
    NatClient renumbered() {
        local = new InetSocketAddress(local.getAddress(), 1);
        return this;
    }

    Init init(int cookie, int index, int portType) {
        return new Init(
                version,
                cookie,
                new Origin(
                        portType,
                        index,
                        usesGameSocket,
                        portType < 2 ? new InetSocketAddress(local.getAddress(), 0) : local),
                gamename);
    }

    /** Port type 1 goes last, so that every ack comes before the connect. */
    void sendInits(InetSocketAddress server, int cookie, int index) throws IOException {
        for (int portType : List.of(0, 2, 3, 1)) {
            if ((portType != 0 || usesGameSocket) && (portType != 3 || version >= 3)) {
                sendInit(server, init(cookie, index, portType));
            }
        }
    }

    void sendInit(InetSocketAddress server, Init init) throws IOException {
        DatagramSocket socket = init.origin().portType() == 0 ? game : second;
        send(socket, server, init.encode());
        assertThat(next(socket)).isEqualTo(init.ack());
    }

    Connect connect() throws IOException {
        return (Connect) next(second);
    }

    /** Also shows that nothing else was on its way to the second socket, and that the server has read all before. */
    void sync(InetSocketAddress server) throws IOException {
        send(second, server, new AddressCheck(version, 0, 1).encode());
        assertThat(next(second)).isEqualTo(new AddressReply(version, 0, 1, addressOf(second)));
    }

    void report(InetSocketAddress server, int cookie, int index, boolean connected) throws IOException {
        send(second, server, new Report(version, cookie, index, connected).encode());
        assertThat(next(second)).isEqualTo(new ReportAck(version, cookie, index));
    }

    @Override
    public void close() {
        game.close();
        second.close();
    }
}
