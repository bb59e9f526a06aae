package dev.rejoin.cli.nat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Connect;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Ping;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.HostReport;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An unmodified GameSpy game in the NAT lab. It knows of no relay: it pings whatever address it is told. */
final class RetailGame implements AutoCloseable {
    private static final String GAMENAME = "thps6pc";
    private static final String KEY = "AdLWaZ";
    private static final int NATNEG = 27901;

    private final DatagramSocket game = open();
    private final List<InetAddress> servers;

    /** @param servers what natneg1, 2 and 3 resolve to, with commas; all other names lead to the first */
    RetailGame(String servers) throws IOException {
        this.servers = Stream.of(servers.split(",", -1))
                .map(ip -> IpAddresses.parseIp(ip).orElseThrow())
                .toList();
    }

    /** Gets listed, and gives the address at which the master sees it. */
    String host() throws IOException {
        InetSocketAddress master = new InetSocketAddress(servers.get(0), 27900);
        send(
                game,
                master,
                new FromHost.Heartbeat(
                                1,
                                HostReport.of(BackslashPairs.of("gamename", GAMENAME)
                                        .with("statechanged", 3)
                                        .with("hostname", "Lab")))
                        .encode());
        String challenge = fromMaster(ToHost.Challenge.class).text();
        send(game, master, new FromHost.Response(1, ChallengeResponse.of(KEY, challenge)).encode());
        fromMaster(ToHost.Registered.class);
        InetSocketAddress seenAs =
                ByteReader.of(HexFormat.of().parseHex(challenge.substring(8))).address();
        return IpAddresses.format(seenAs);
    }

    /** Gives the address that it then plays with. */
    String admit() throws IOException {
        ToHost.Message message = fromMaster(ToHost.Message.class);
        send(game, new InetSocketAddress(servers.get(0), 27900), new FromHost.Ack(1, message.id()).encode());
        return negotiate(ToHost.Message.natCookie(message.payload()).orElseThrow(), 1);
    }

    String join(InetSocketAddress host, int cookie) throws IOException {
        try (Socket browser = new Socket(servers.get(0), 28910)) {
            browser.getOutputStream()
                    .write(FromBrowser.Query.of(GAMENAME, "", List.of(), FromBrowser.Query.NO_LIST)
                            .encode());
            browser.getOutputStream().write(new FromBrowser.Send(host, ToHost.Message.natRequest(cookie)).encode());
            return negotiate(cookie, 0);
        }
    }

    /** Gives the address from which the answer comes to a test for one from elsewhere. */
    String reachFromOtherIp() throws IOException {
        send(
                game,
                new InetSocketAddress(servers.get(0), NATNEG),
                new NatMessage.ReachTest(4, 777, NatMessage.ReachTest.OTHER_IP).encode());
        return IpAddresses.format(
                receive(game, bytes -> NatMessage.decode(bytes).orElse(null) instanceof NatMessage.ReachReply)
                        .getAddress());
    }

    @Override
    public void close() {
        game.close();
    }

    private String negotiate(int cookie, int index) throws IOException {
        try (DatagramSocket second = open();
                DatagramSocket route = open()) {
            route.connect(servers.get(0), NATNEG);
            for (int type = 0; type <= 3; type++) {
                InetSocketAddress local =
                        new InetSocketAddress(route.getLocalAddress(), type < 2 ? 0 : game.getLocalPort());
                send(
                        type == 0 ? game : second,
                        new InetSocketAddress(servers.get(Math.max(0, type - 1)), NATNEG),
                        new NatMessage.Init(4, cookie, new NatMessage.Origin(type, index, true, local), GAMENAME)
                                .encode());
            }
            DatagramPacket told =
                    receive(second, bytes -> NatMessage.decode(bytes).orElse(null) instanceof Connect);
            send(second, told.getSocketAddress(), new NatMessage.ConnectAck(4, cookie).encode());
            InetSocketAddress partner =
                    ping(cookie, ((Connect) NatMessage.decode(told.getData()).orElseThrow()).partner());
            send(second, told.getSocketAddress(), new NatMessage.Report(4, cookie, index, true).encode());
            receive(second, bytes -> NatMessage.decode(bytes).orElse(null) instanceof NatMessage.ReportAck);
            send(game, partner, ("Hello from " + index).getBytes(UTF_8));
            receive(game, bytes -> new String(bytes, UTF_8).equals("Hello from " + (1 - index)));
            return IpAddresses.format(partner.getAddress());
        }
    }

    /** Until the partner says that it hears, and from then on to where its pings came from. */
    private InetSocketAddress ping(int cookie, InetSocketAddress told) throws IOException {
        InetSocketAddress partner = told;
        boolean heard = false;
        game.setSoTimeout(100);
        for (int round = 0; round < 100; round++) {
            send(game, partner, new Ping(4, cookie, partner, heard, false).encode());
            try {
                DatagramPacket packet = receive(
                        game,
                        bytes -> NatMessage.decode(bytes).orElse(null) instanceof Ping ping && ping.cookie() == cookie);
                partner = (InetSocketAddress) packet.getSocketAddress();
                heard = true;
                if (((Ping) NatMessage.decode(packet.getData()).orElseThrow()).heardYou()) {
                    send(game, partner, new Ping(4, cookie, partner, true, true).encode());
                    game.setSoTimeout(20_000);
                    return partner;
                }
            } catch (SocketTimeoutException silence) {
                // The partner may not have been told yet.
            }
        }
        throw new IOException("No answer to pings from " + told);
    }

    private <T extends ToHost> T fromMaster(Class<T> type) throws IOException {
        return type.cast(ToHost.decode(receive(
                                game,
                                bytes -> ToHost.decode(bytes)
                                        .filter(type::isInstance)
                                        .isPresent())
                        .getData())
                .orElseThrow());
    }

    private static DatagramSocket open() throws IOException {
        DatagramSocket socket = new DatagramSocket();
        socket.setSoTimeout(20_000);
        return socket;
    }

    private static void send(DatagramSocket socket, SocketAddress to, byte[] bytes) throws IOException {
        socket.send(new DatagramPacket(bytes, bytes.length, to));
    }

    private static DatagramPacket receive(DatagramSocket socket, Predicate<byte[]> wanted) throws IOException {
        while (true) {
            DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
            socket.receive(packet);
            packet.setData(Arrays.copyOf(packet.getData(), packet.getLength()));
            if (wanted.test(packet.getData())) {
                return packet;
            }
        }
    }
}
