package dev.rejoin.natneg.adapter.gamespy;

import static dev.rejoin.natneg.NatnegRig.RIG;
import static dev.rejoin.natneg.adapter.gamespy.NatClient.open;
import static dev.rejoin.natneg.adapter.gamespy.NatClient.receive;
import static dev.rejoin.natneg.adapter.gamespy.NatClient.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.testkit.TestSettings;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayingTest extends PairFixture {
    @ParameterizedTest
    @ValueSource(strings = {JOINER_IP, HOST_IP})
    void theRelayPassesOnlyWhatTheTwoSendOnceBothHavePinged(String joinerIp) throws IOException {
        joiner = player(joinerIp).renumbered();
        joiner.gamename = "";
        host.gamename = "";
        int cookie = cookieFrom(joinerIp);
        InetSocketAddress relay = negotiate(cookie);
        byte[] ping = new NatMessage.Ping(4, cookie, relay, false, false).encode();
        // A symmetric NAT shows the relay another port than it showed the server.
        try (DatagramSocket shifted = open(joinerIp);
                DatagramSocket stranger = open("127.0.8.3");
                DatagramSocket neighbour = open(joinerIp)) {
            send(stranger, relay, ping);
            send(neighbour, relay, new NatMessage.Ping(4, cookie + 1, relay, false, false).encode());
            send(shifted, relay, ping);
            send(shifted, relay, "early".getBytes(UTF_8));
            send(host.game, relay, ping);
            assertThat(receive(shifted).getData()).isEqualTo(ping);

            send(neighbour, relay, ping);
            send(stranger, relay, "junk".getBytes(UTF_8));
            send(shifted, relay, "move".getBytes(UTF_8));
            DatagramPacket passed = receive(host.game);
            assertThat(passed.getData()).asString(UTF_8).isEqualTo("move");
            assertThat(passed.getSocketAddress()).isEqualTo(relay);
        }
    }

    @Test
    void aRelayNeedsAListedHostAndTheJoinerWhoAskedForIt() throws IOException {
        joiner.renumbered();
        assertThat(isRelayed(unlistedCookie())).isFalse();
        assertThat(isRelayed(cookieFrom("127.0.8.3"))).isFalse();
        assertThat(isRelayed(cookieFrom(JOINER_IP))).isTrue();
    }

    @Test
    void pastTheJoinersQuotaThePairTriesDirectly() throws IOException {
        joiner.renumbered();
        for (int i = 0; i < 5; i++) {
            assertThat(isRelayed(cookieFrom(JOINER_IP))).isTrue();
        }
        assertThat(isRelayed(cookieFrom(JOINER_IP))).isFalse();
        RIG.time.advanceSeconds(61);
        assertThat(isRelayed(cookieFrom(JOINER_IP))).isTrue();
    }

    @Test
    void afterAReportedFailureThePairIsRelayed() throws IOException {
        int cookie = cookieFrom(JOINER_IP);
        assertThat(isRelayed(cookie)).isFalse();
        joiner.report(server, cookie, 0, false);
        host.report(server, cookie, 1, true);
        RIG.time.advanceSeconds(120);

        assertThat(isRelayed(cookieFrom(JOINER_IP))).isTrue();
    }

    @Test
    void aSecondTryIsRelayedUnlessTheFirstReportedSuccess() throws IOException {
        int cookie = cookieFrom(JOINER_IP);
        assertThat(isRelayed(cookie)).isFalse();
        joiner.report(server, cookie, 0, true);
        player("127.0.8.3").report(server, cookie, 1, false);

        assertThat(isRelayed(cookieFrom(JOINER_IP))).isFalse();
        assertThat(isRelayed(cookieFrom(JOINER_IP))).isTrue();
        RIG.time.advanceSeconds(61);
        assertThat(isRelayed(cookieFrom(JOINER_IP))).isFalse();
    }

    @Test
    void theSettingOverridesWhatTheInitsShow() throws IOException {
        Negotiation reachable = new Negotiation(
                game.id(),
                Instant.EPOCH,
                Stream.concat(
                                NegotiationSideTest.side(0, HOST_IP, "kept").inits().stream(),
                                NegotiationSideTest.side(1, JOINER_IP, "kept").inits().stream())
                        .toList(),
                null);
        Negotiation unreachable = new Negotiation(
                game.id(),
                Instant.EPOCH,
                Stream.concat(
                                NegotiationSideTest.side(0, HOST_IP, "kept").inits().stream(),
                                NegotiationSideTest.side(1, JOINER_IP, "symmetric").inits().stream())
                        .toList(),
                null);

        assertThat(paths("always")
                        .plan(cookieFrom(JOINER_IP), reachable)
                        .outcome()
                        .relayed())
                .isTrue();
        assertThat(paths("never")
                        .plan(cookieFrom(JOINER_IP), unreachable)
                        .outcome()
                        .relayed())
                .isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> paths("on"))
                .withMessageContaining("rejoin.relay.gamespy must be auto, always or never");
    }

    @Test
    void aRelayThatAPlayerCouldNotReachIsNotOffered() {
        ReceivedInit init = new ReceivedInit(
                0,
                0,
                List.of(0),
                "192.0.2.1:5150",
                "192.0.2.1",
                5150,
                server.getAddress().getHostAddress());
        NegotiationSide remote = new NegotiationSide(List.of(init));
        assertThatThrownBy(() -> RIG.bean(CookieRelays.class).open(game, init.ip(), 1, List.of(remote, remote)))
                .hasMessageContaining("rejoin.relay.public-address");
    }

    private static PathChooser paths(String setting) {
        return new PathChooser(
                TestSettings.bind(NegotiationProperties.class, Map.of("rejoin.relay.gamespy", setting)),
                RIG.bean(ListedHostFinder.class),
                RIG.bean(DirectAttempts.class),
                RIG.bean(CookieRelays.class),
                new SimpleMeterRegistry());
    }
}
