package dev.rejoin.simulation.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.HostReport;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One retail game hosts, the other finds it, and they negotiate a path for their own packets. */
final class RetailNatDemo {
    private static final int NAT_VERSION = 3;
    private static final String CLOSING = "2";
    private static final String AWAITING_CHALLENGE = "3";
    private final RetailPlayer host;
    private final RetailPlayer guest;
    private final Narrator narrator;
    private final int instance = new SecureRandom().nextInt();

    RetailNatDemo(RetailPlayer host, RetailPlayer guest, Narrator narrator) {
        this.host = host;
        this.guest = guest;
        this.narrator = narrator;
    }

    void hostAndJoin(int group) throws IOException {
        narrator.step("Hosting by QR2, and the server list");
        InetSocketAddress master = host.endpoints.at(WellKnownPort.GAMESPY_REPORTING);
        try (RetailSocket hostSocket = new RetailSocket(master);
                RetailSocket guestSocket = new RetailSocket(guest.endpoints.at(WellKnownPort.GAMESPY_REPORTING))) {
            try {
                report(hostSocket, master, group);
                ListEntry found = find(group);
                narrator.step("NAT negotiation");
                int cookie = new SecureRandom().nextInt();
                connect(hostSocket, requestNegotiation(found, cookie, hostSocket, master), guestSocket, cookie);
            } finally {
                hostSocket.send(master, heartbeat(hostSocket, CLOSING, BackslashPairs.EMPTY));
            }
        }
    }

    private void report(RetailSocket socket, InetSocketAddress master, int group) throws IOException {
        BackslashPairs keys = BackslashPairs.of("hostname", serverName())
                .with("mapname", "Boston")
                .with("gametype", "Trick Attack")
                .with("numplayers", 1)
                .with("maxplayers", 8)
                .with("groupid", group);
        ToHost answer = socket.ask(master, heartbeat(socket, AWAITING_CHALLENGE, keys), ToHost::decode);
        if (answer instanceof ToHost.Challenge challenge) {
            answer = socket.ask(
                    master,
                    new FromHost.Response(instance, ChallengeResponse.of(host.title.key(), challenge.text())).encode(),
                    bytes -> ToHost.decode(bytes).filter(next -> !(next instanceof ToHost.Challenge)));
        }
        narrator.expect(answer instanceof ToHost.Registered, "the host to be listed, but: " + answer);
        narrator.say(host.name + " answers the master's challenge, and is listed");
    }

    private byte[] heartbeat(RetailSocket socket, String state, BackslashPairs keys) {
        InetSocketAddress local = socket.address();
        BackslashPairs report = BackslashPairs.of("localip0", IpAddresses.format(local.getAddress()))
                .with("localport", local.getPort())
                .with("natneg", 1)
                .with("statechanged", state)
                .with("gamename", host.title.gamename())
                .with(keys);
        return new FromHost.Heartbeat(instance, HostReport.of(report)).encode();
    }

    private String serverName() {
        return "Boston " + host.id();
    }

    private ListEntry find(int group) throws IOException {
        String filter = "(groupid=" + group + ") AND (mapname = 'Boston')";
        ListEntry found = narrator.eventually("the server in the list", () -> guest.findServer(filter, serverName()));
        new Thug2Checks(narrator).server(found.keys());
        narrator.say("%s finds '%s', %s on %s, at %s"
                .formatted(
                        guest.name,
                        found.keys().get("hostname"),
                        found.keys().get("gametype"),
                        found.keys().get("mapname"),
                        IpAddresses.format(found.address())));
        return found;
    }

    /** Gives the cookie as the host got it. */
    private int requestNegotiation(ListEntry server, int cookie, RetailSocket hostSocket, InetSocketAddress master)
            throws IOException {
        try (Socket list = guest.endpoints.connect(WellKnownPort.GAMESPY_BROWSING)) {
            guest.query(list, "", FromBrowser.Query.NO_LIST);
            list.getOutputStream()
                    .write(new FromBrowser.Send(server.address(), ToHost.Message.natRequest(cookie)).encode());
            ToHost.Message message = hostSocket.receive(
                    "message for the host", () -> {}, RetailSocket.ofType(ToHost.Message.class, ToHost::decode));
            hostSocket.send(master, new FromHost.Ack(instance, message.id()).encode());
            OptionalInt got = ToHost.Message.natCookie(message.payload());
            narrator.expect(got.isPresent(), "a request to negotiate");
            narrator.say("%s gets the cookie %08x through the master".formatted(host.name, got.orElseThrow()));
            return got.orElseThrow();
        }
    }

    private void connect(RetailSocket hostSocket, int hostCookie, RetailSocket guestSocket, int guestCookie)
            throws IOException {
        try (Side hosting = new Side(host, hostSocket, 1, hostCookie);
                Side joining = new Side(guest, guestSocket, 0, guestCookie)) {
            joining.sendInits();
            hosting.sendInits();
            InetSocketAddress toHost = joining.awaitPartner();
            InetSocketAddress toGuest = hosting.awaitPartner();
            // A NAT or a relay passes nothing until both have sent.
            RetailSocket.Sending pings = () -> {
                guestSocket.send(toHost, new NatMessage.Ping(NAT_VERSION, guestCookie, toHost, false, false).encode());
                hostSocket.send(toGuest, new NatMessage.Ping(NAT_VERSION, hostCookie, toGuest, false, false).encode());
            };
            hosting.awaitPing(pings);
            joining.awaitPing(pings);
            narrator.say(host.name + " gets a UDP packet: " + deliver("Dropping in", guestSocket, toHost, hostSocket));
            narrator.say(guest.name + " gets a UDP packet: "
                    + deliver("Welcome to Boston", hostSocket, toGuest, guestSocket));
        }
    }

    private static String deliver(String text, RetailSocket from, InetSocketAddress to, RetailSocket receiver)
            throws IOException {
        return receiver.receive(
                "packet of the game",
                () -> from.send(to, text.getBytes(ISO_8859_1)),
                bytes -> Optional.of(new String(bytes, ISO_8859_1)).filter(text::equals));
    }

    /** One game's part in a negotiation, for which it opens a second socket. */
    private final class Side implements AutoCloseable {
        private final RetailPlayer player;
        private final RetailSocket playing;
        private final RetailSocket second;
        private final InetSocketAddress server;
        private final int index;
        private final int cookie;

        Side(RetailPlayer player, RetailSocket playing, int index, int cookie) throws IOException {
            this.player = player;
            this.playing = playing;
            this.index = index;
            this.cookie = cookie;
            this.server = player.endpoints.at(WellKnownPort.GAMESPY_NATNEG);
            this.second = new RetailSocket(server);
        }

        /** The connect answers port type 1. That goes last, so that it is not passed over while an ack is awaited. */
        void sendInits() throws IOException {
            for (int portType : List.of(0, 2, 3, 1)) {
                InetSocketAddress local =
                        portType < 2 ? new InetSocketAddress(playing.address().getAddress(), 0) : playing.address();
                NatMessage.Origin origin = new NatMessage.Origin(portType, index, true, local);
                NatMessage.Init init = new NatMessage.Init(NAT_VERSION, cookie, origin, player.title.gamename());
                RetailSocket socket = portType == 0 ? playing : second;
                socket.ask(
                        server, init.encode(), bytes -> NatMessage.decode(bytes).filter(init.ack()::equals));
            }
        }

        InetSocketAddress awaitPartner() throws IOException {
            NatMessage.Connect connect = second.receive(
                    "partner's address", () -> {}, RetailSocket.ofType(NatMessage.Connect.class, NatMessage::decode));
            second.send(server, new NatMessage.ConnectAck(NAT_VERSION, cookie).encode());
            narrator.expect(
                    connect.result() == NatMessage.Connect.GO, "a partner, but the result is " + connect.result());
            narrator.say(player.name + " is told to send to " + IpAddresses.format(connect.partner()));
            return connect.partner();
        }

        void awaitPing(RetailSocket.Sending pings) throws IOException {
            playing.receive(
                    "ping from the partner", pings, RetailSocket.ofType(NatMessage.Ping.class, NatMessage::decode));
            second.ask(
                    server,
                    new NatMessage.Report(NAT_VERSION, cookie, index, true).encode(),
                    RetailSocket.ofType(NatMessage.ReportAck.class, NatMessage::decode));
        }

        @Override
        public void close() {
            second.close();
        }
    }
}
