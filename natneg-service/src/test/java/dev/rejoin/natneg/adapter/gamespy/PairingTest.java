package dev.rejoin.natneg.adapter.gamespy;

import static dev.rejoin.natneg.NatnegRig.RIG;
import static dev.rejoin.natneg.adapter.gamespy.NatClient.addressOf;
import static dev.rejoin.natneg.adapter.gamespy.NatClient.open;
import static dev.rejoin.natneg.adapter.gamespy.NatClient.receive;
import static dev.rejoin.natneg.adapter.gamespy.NatClient.send;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.gamespy.natneg.NatMessage.AddressCheck;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Connect;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ConnectAck;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ReachReply;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ReachTest;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;

class PairingTest extends PairFixture {
    private final int cookie = unlistedCookie();

    @ParameterizedTest
    @CsvSource({"1,true", "2,false", "3,true", "4,false"})
    void eachSideLearnsTheOthersPlayingSocketInItsOwnVersion(int version, boolean usesGameSocket) throws IOException {
        host.version = version;
        host.usesGameSocket = usesGameSocket;
        host.gamename = version == 1 ? "" : game.id() + "PS2";
        host.sendInits(server, cookie, 0);
        joiner.sendInits(server, cookie, 1);

        assertThat(host.connect()).isEqualTo(new Connect(version, cookie, addressOf(joiner.game), Connect.GO));
        assertThat(joiner.connect())
                .isEqualTo(new Connect(4, cookie, addressOf(usesGameSocket ? host.game : host.second), Connect.GO));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNegotiationOutlastsALossOfLiveState(boolean partnerComesToAnotherReplica) throws IOException {
        try (ConfigurableApplicationContext replica = partnerComesToAnotherReplica ? RIG.startReplica() : null) {
            host.sendInits(server, cookie, 0);
            RIG.backplane.clear();
            joiner.sendInits(replica == null ? server : serverOf(replica.getBean(SocketListeners.class)), cookie, 1);
            RIG.time.advanceSeconds(1);

            assertThat(host.connect().partner()).isEqualTo(addressOf(joiner.game));
            assertThat(joiner.connect().partner()).isEqualTo(addressOf(host.game));
        }
    }

    @Test
    void aPreInitIsAnsweredAtOnce() throws IOException {
        send(host.second, server, new NatMessage.PreInit(4, cookie, 1, 77).encode());
        assertThat(NatClient.next(host.second)).isEqualTo(new NatMessage.PreInitAck(4, cookie, 1, 2, 77));
    }

    @Test
    void anInitFromABannedAddressIsDropped() throws IOException {
        RIG.ban(game, JOINER_IP);
        awaitDropped(
                "banned",
                () -> send(joiner.second, server, joiner.init(cookie, 1, 1).encode()));
        joiner.sync(server);
    }

    @Test
    void initsMayReachDifferentReplicas() throws IOException {
        try (ConfigurableApplicationContext replica = RIG.startReplica()) {
            InetSocketAddress other = serverOf(replica.getBean(SocketListeners.class));
            host.sendInits(server, cookie, 0);
            joiner.sendInit(other, joiner.init(cookie, 1, 1));
            joiner.sendInit(server, joiner.init(cookie, 1, 2));
            joiner.sendInit(server, joiner.init(cookie, 1, 3));
            joiner.sendInit(other, joiner.init(cookie, 1, 0));

            assertThat(host.connect().partner()).isEqualTo(addressOf(joiner.game));
            DatagramPacket connect = receive(joiner.second);
            assertThat(connect.getSocketAddress()).isEqualTo(other);
            assertThat(NatMessage.decode(connect.getData()))
                    .contains(new Connect(4, cookie, addressOf(host.game), Connect.GO));
        }
    }

    @Test
    void aConnectIsRepeatedUntilItIsAckedAndAtMostEightTimes() throws IOException {
        host.sendInits(server, cookie, 0);
        joiner.sendInits(server, cookie, 1);
        host.connect();
        Connect first = joiner.connect();
        send(host.second, server, new ConnectAck(4, cookie).encode());
        host.sync(server);
        RIG.time.advanceSeconds(10);

        for (int repeat = 1; repeat < 8; repeat++) {
            assertThat(joiner.connect()).isEqualTo(first);
        }
        joiner.sendInits(server, cookie, 1);
        joiner.sync(server);
        host.sync(server);
    }

    @ParameterizedTest
    @ValueSource(ints = {Connect.NO_PARTNER, Connect.INITS_TIMED_OUT})
    void aSideThatWaitsInVainIsToldWhy(int result) throws IOException {
        host.sendInit(server, host.init(cookie, 0, 1));
        if (result == Connect.INITS_TIMED_OUT) {
            joiner.sendInit(server, joiner.init(cookie, 1, 0));
        }
        host.sendInits(server, cookie, 0);
        RIG.time.advanceSeconds(31);

        assertThat(host.connect().result()).isEqualTo(result);
    }

    @Test
    void aCookieCanBeUsedAgainFromNewSockets() throws IOException {
        negotiate(cookie);
        for (NatClient player : List.of(host, joiner)) {
            try (DatagramSocket old = player.second) {
                player.second = open(IpAddresses.format(old.getLocalAddress()));
            }
        }
        assertThat(negotiate(cookie)).isEqualTo(addressOf(host.game));
    }

    @Test
    void aTakenPlaceAnotherGameAndAnUnknownOneAreRefused() throws IOException {
        NatClient third = player("127.0.8.3");
        host.sendInits(server, cookie, 1);
        awaitDropped(
                "forbidden",
                () -> send(third.game, server, third.init(cookie, 1, 0).encode()));
        third.gamename = RIG.add(TestGames.likeThug2()).id() + "pc";
        awaitDropped(
                "forbidden",
                () -> send(third.game, server, third.init(cookie, 0, 0).encode()));
        third.gamename = "nosuchgame";
        awaitDropped(
                "unknown-game",
                () -> send(third.game, server, third.init(cookie, 0, 0).encode()));

        joiner.sendInits(server, cookie, 0);
        assertThat(joiner.connect().partner()).isEqualTo(addressOf(host.game));
    }

    @Test
    void aFullTableStillTakesAListedHostsCookie() throws IOException {
        for (int i = 0; i < 20; i++) {
            host.sendInit(server, host.init(unlistedCookie(), 0, 0));
        }
        awaitDropped(
                "rate-limited",
                () -> send(host.game, server, host.init(cookie, 0, 0).encode()));

        assertThat(negotiate(cookieFrom(JOINER_IP))).isEqualTo(addressOf(host.game));
    }

    @Test
    void junkAndAnAddressCheckThatWouldCorruptTheGameGetNoAnswer() throws IOException {
        for (byte[] junk : List.of(
                new AddressCheck(4, 4, 1).encode(),
                new AddressCheck(4, -1, 1).encode(),
                new AddressCheck(5, 1, 1).encode(),
                Arrays.copyOf(host.init(cookie, 0, 1).encode(), 20),
                host.init(cookie, 2, 1).encode(),
                host.init(cookie, 0, 1).ack().encode(),
                new ReachTest(4, 1, 0).encode())) {
            awaitDropped("junk", () -> send(host.second, server, junk));
        }
        host.sync(server);
    }

    @Test
    void aReachTestIsAnsweredFromThePlaceItNamesOrNotAtAll() throws IOException {
        send(host.second, server, new ReachTest(3, 777, ReachTest.OTHER_IP).encode());
        for (int portType : List.of(ReachTest.SAME_SOCKET, ReachTest.OTHER_PORT)) {
            send(host.second, server, new ReachTest(3, 777, portType).encode());
            DatagramPacket reply = receive(host.second);
            assertThat(NatMessage.decode(reply.getData())).contains(new ReachReply(3, 777, portType));
            assertThat(reply.getPort() == server.getPort()).isEqualTo(portType == ReachTest.SAME_SOCKET);
        }
    }
}
