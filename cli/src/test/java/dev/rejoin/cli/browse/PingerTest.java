package dev.rejoin.cli.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.client.Server;
import dev.rejoin.testkit.MockGameServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PingerTest {
    private static final Duration RETRY = Duration.ofMillis(50);
    private static final Pinger.Pace PATIENT = new Pinger.Pace(2000, RETRY, Duration.ofSeconds(30));

    @Test
    void eachGameGetsItsOwnPing() throws IOException {
        try (MockGameServer quake = MockGameServer.answering("\377\377\377\377k\n", "l");
                MockGameServer gamespy = MockGameServer.answering("\376\375\2", "\5");
                MockGameServer old = MockGameServer.answering("\\status\\", "\\hostname\\" + "Long".repeat(50));
                MockGameServer port = MockGameServer.answering("RJPING", "RJPONG")) {
            Set<PingTarget> targets = Set.of(
                    quake(quake),
                    new PingTarget(gamespy.address(), Server.QueryProtocol.QR2),
                    new PingTarget(old.address(), Server.QueryProtocol.QR1),
                    new PingTarget(port.address(), Server.QueryProtocol.REJOIN));

            assertThat(Pinger.ping(targets, PATIENT, answered -> {})).containsOnlyKeys(targets);
        }
    }

    @Test
    void aLostPingIsSentAgain() throws IOException {
        try (MockGameServer lossy = answeringOnRetry(1)) {
            assertThat(Pinger.ping(Set.of(quake(lossy)), PATIENT, answered -> {}))
                    .containsOnlyKeys(quake(lossy));
        }
    }

    @Test
    void aSlowAnswerIsNotCreditedToTheRetry() throws IOException {
        try (MockGameServer slow = answeringOnRetry(0)) {
            assertThat(Pinger.ping(Set.of(quake(slow)), PATIENT, answered -> {}).get(quake(slow)))
                    .isGreaterThanOrEqualTo(RETRY);
        }
    }

    @Test
    void junkAndAnotherServersAnswerAreNoAnswer() throws IOException {
        try (MockGameServer other = new MockGameServer((server, pings) -> {});
                MockGameServer junk = new MockGameServer((server, pings) -> {
                    server.reply(pings.get(0), "l".repeat(500));
                    server.reply(pings.get(0), "");
                    other.reply(pings.get(0), "l");
                })) {
            assertThat(Pinger.ping(Set.of(quake(junk)), new Pinger.Pace(2000, RETRY, RETRY), answered -> {}))
                    .isEmpty();
            await().until(() -> junk.received.size() == 2);
        }
    }

    @Test
    void progressIsOneLineThatIsErased() {
        StringWriter screen = new StringWriter();
        new ProgressLine(new PrintWriter(screen), 3).close();
        assertThat(screen.toString()).matches("\rPinging: 0 of 3 answered\r {24}\r");
    }

    /** Stays silent until the second ping comes, and then answers one of the two. */
    private static MockGameServer answeringOnRetry(int which) throws IOException {
        return new MockGameServer((server, pings) -> {
            if (pings.size() == 2) {
                server.reply(pings.get(which), "l");
            }
        });
    }

    private static PingTarget quake(MockGameServer server) {
        return new PingTarget(server.address(), Server.QueryProtocol.QUAKEWORLD);
    }
}
