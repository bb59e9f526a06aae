package dev.rejoin.wire.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.wire.DatagramFuzz;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import java.util.List;
import java.util.stream.Stream;

/** GameSpy's pairs, and what hosts and the master send each other. */
final class ReportFuzz {
    /** A cell of one byte is repeated under a column's name of 64 and its row's number. */
    private static final int FLAT_GROWTH = 70;

    private static final int SDK_BUFFER = 255;

    private ReportFuzz() {}

    static List<Target> targets() {
        HostReport report = new HostReport(
                BackslashPairs.of("hostname", "Ramp").with("maxplayers", 8),
                new HostReport.Table(List.of("player_", "score_"), List.of(List.of("ann", "3"), List.of("bob", "-1"))),
                new HostReport.Table(List.of("team_t"), List.of(List.of("red"))));
        return List.of(
                Target.ofText("pairs", ReportFuzz::pairs, "\\gamename\\gmtest\\port\\-6500\\port\\2147483647\\last"),
                Target.of(
                        "from-host",
                        ReportFuzz::fromHost,
                        Stream.of(
                                        new FromHost.Heartbeat(1, report),
                                        new FromHost.AvailabilityCheck("gmtest"),
                                        new FromHost.Response(1, "abcd"),
                                        new FromHost.Ack(1, 2),
                                        new FromHost.Version1(BackslashPairs.of("heartbeat", "6500")))
                                .map(FromHost::encode)
                                .toArray(byte[][]::new)),
                Target.of(
                        "to-host",
                        ReportFuzz::toHost,
                        Stream.of(
                                        ToHost.Challenge.of(1, "abcdef", DatagramFuzz.HOST),
                                        new ToHost.Failure(1, 2, "No"),
                                        new ToHost.Message(1, 2, ToHost.Message.natRequest(3)),
                                        new ToHost.Availability(0))
                                .map(ToHost::encode)
                                .toArray(byte[][]::new)));
    }

    private static boolean pairs(Sample sample) {
        BackslashPairs pairs = BackslashPairs.decode(sample.bytes());
        assertThat(BackslashPairs.decode(pairs.encode()))
                .isEqualTo(BackslashPairs.parse(sample.latin1().replace('\0', ' ')));
        pairs.list().stream()
                .limit(4)
                .forEach(pair -> pairs.integer(pair.key())
                        .ifPresent(number -> assertThat(pairs.get(pair.key()).map(Integer::valueOf))
                                .contains(number)));

        BackslashPairs said = BackslashPairs.decode(
                BackslashPairs.of("a", sample.utf8()).with("z", 1).encode());
        assertThat(said.list().stream().map(BackslashPairs.Pair::key).toList()).isEqualTo(List.of("a", "z"));
        return !pairs.list().isEmpty();
    }

    private static boolean fromHost(Sample sample) {
        FromHost message = FromHost.decode(sample.bytes()).orElse(null);
        if (message instanceof FromHost.Heartbeat heartbeat) {
            assertThat(heartbeat.report().flat().text().length()).isLessThan(FLAT_GROWTH * sample.length());
        }
        if (message != null && !(message instanceof FromHost.Version1)) {
            assertThat(FromHost.decode(message.encode())).contains(message);
        }
        return message != null;
    }

    private static boolean toHost(Sample sample) {
        ToHost message = ToHost.decode(sample.bytes()).orElse(null);
        if (message instanceof ToHost.Challenge challenge) {
            assertThat(ChallengeResponse.of("HA6zkS", challenge.text()))
                    .hasSize((challenge.text().length() + 2) / 3 * 4);
        }
        if (message instanceof ToHost.Message sent) {
            ToHost.Message.natCookie(sent.payload())
                    .ifPresent(cookie -> assertThat(sent.payload()).startsWith(ToHost.Message.natRequest(cookie)));
        }
        if (message instanceof ToHost.Failure) {
            assertThat(message.encode()).hasSizeLessThanOrEqualTo(SDK_BUFFER).endsWith(0);
        } else if (message != null && !(message instanceof ToHost.Version1)) {
            assertThat(ToHost.decode(message.encode())).contains(message);
        }
        return message != null;
    }
}
