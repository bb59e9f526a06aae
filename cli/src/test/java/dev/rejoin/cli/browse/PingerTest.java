package dev.rejoin.cli.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.client.Server;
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
        try (MockServer quake = MockServer.answering("\377\377\377\377k\n", "l");
                MockServer gamespy = MockServer.answering("\376\375\2", "\5");
                MockServer old = MockServer.answering("\\status\\", "\\hostname\\" + "Long".repeat(50));
                MockServer port = MockServer.answering("RJPING", "RJPONG")) {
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
        try (MockServer lossy = answeringOnRetry(1)) {
            assertThat(Pinger.ping(Set.of(quake(lossy)), PATIENT, answered -> {}))
                    .containsOnlyKeys(quake(lossy));
        }
    }

    @Test
    void aSlowAnswerIsNotCreditedToTheRetry() throws IOException {
        try (MockServer slow = answeringOnRetry(0)) {
            assertThat(Pinger.ping(Set.of(quake(slow)), PATIENT, answered -> {}).get(quake(slow)))
                    .isGreaterThanOrEqualTo(RETRY);
        }
    }

    @Test
    void junkAndAnotherServersAnswerAreNoAnswer() throws IOException {
        try (MockServer other = new MockServer((server, pings) -> {});
                MockServer junk = new MockServer((server, pings) -> {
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
    private static MockServer answeringOnRetry(int which) throws IOException {
        return new MockServer((server, pings) -> {
            if (pings.size() == 2) {
                server.reply(pings.get(which), "l");
            }
        });
    }

    private static PingTarget quake(MockServer server) {
        return new PingTarget(server.address(), Server.QueryProtocol.QUAKEWORLD);
    }
}
