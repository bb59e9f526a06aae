package dev.rejoin.wire.gamespy.stats;

import static dev.rejoin.fuzz.Checks.sameHoweverCut;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** GameSpy's stats and CD keys. The fuzzer works on plain text, but for the frames. */
final class StatsFuzz {
    private static final int MAX_MESSAGE = 128;
    private static final String WRITE = new ToStats.Write(1, 2, 3, 0, true, "\\a\\1").text();

    /** Data that the cipher turns into a trailer, if it starts at the right place. */
    private static final String TRAILER = xor(BackslashPairs.FINAL, "GameSpy3D");

    private StatsFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText(
                        "stats-frames",
                        StatsFuzz::frames,
                        WRITE + Sample.GAP + "\\ka\\",
                        "\\setpd\\\\ab\\\\length\\7\\data\\abc" + TRAILER),
                Target.ofText(
                        "to-stats",
                        StatsFuzz::toStats,
                        WRITE,
                        new ToStats.Hello("gmtest", "a").text(),
                        new ToStats.AuthenticateByKey(1, new ToStats.CdKey("nick", "0a".repeat(16))).text(),
                        new ToStats.Snapshot(1, 2, true, BackslashPairs.of("pid_0", "7")).text(),
                        new ToStats.Read(1, 2, 3, 0, List.of("a", "b"), 9).text()),
                Target.ofText(
                        "from-stats",
                        StatsFuzz::fromStats,
                        new FromStats.Challenge("abcdefghij").text(),
                        new FromStats.Authenticated(1, -1, "No").text(),
                        new FromStats.Data(1, 2, 3, 4, "data").text()),
                Target.ofText("stats-injection", StatsFuzz::injection, "\\rating\\7", TRAILER + "x" + TRAILER),
                Target.ofText(
                        "cd-key",
                        StatsFuzz::cdKey,
                        KeyRequest.open(new KeyRequest(1, "0a".repeat(20), 2).encode())
                                .text()));
    }

    private static boolean frames(Sample sample) {
        ByteWriter stream = new ByteWriter();
        sample.parts().forEach(message -> stream.bytes(StatsFrames.seal(message.latin1())));
        sameHoweverCut(sample.bytes(), () -> reader(MAX_MESSAGE));
        List<String> messages = sameHoweverCut(stream.toBytes(), () -> reader(MAX_MESSAGE));
        ByteWriter again = new ByteWriter();
        messages.forEach(message -> again.bytes(StatsFrames.seal(message)));
        assertThat(Arrays.copyOf(stream.toBytes(), again.size())).isEqualTo(again.toBytes());
        assertThat(messages).allMatch(message -> message.length() <= MAX_MESSAGE);
        return !messages.isEmpty();
    }

    /** Writing a message makes spaces of its NULs, so it is the second reading that must stay the same. */
    private static boolean toStats(Sample sample) {
        ToStats message = ToStats.decode(sample.latin1());
        ToStats second = ToStats.decode(message.text());
        assertThat(ToStats.decode(second.text())).isEqualTo(second);
        if (message instanceof ToStats.Write || !sample.latin1().contains("\0")) {
            assertThat(second).isEqualTo(message);
        }
        return !(message instanceof ToStats.Other);
    }

    private static boolean fromStats(Sample sample) {
        Optional<FromStats> message = FromStats.decode(sample.latin1());
        message.ifPresent(read -> assertThat(FromStats.decode(read.text())).containsInstanceOf(read.getClass()));
        return message.isPresent();
    }

    /** Games stop at the first trailer, so one in a player's data would forge the next message for whoever reads it. */
    private static boolean injection(Sample sample) {
        String data = sample.latin1();
        FromStats.Data found = new FromStats.Data(FromStats.Data.FOUND, sample.length(), 7, 1, data);
        for (FromStats message :
                List.of(found, new FromStats.Rejected(data), new FromStats.Authenticated(1, -1, data))) {
            String sent = new String(message.encode(), ISO_8859_1);
            assertThat(sent.indexOf(BackslashPairs.FINAL)).isEqualTo(sent.length() - BackslashPairs.FINAL.length());
        }
        ToStats write = new ToStats.Write(1, 7, 3, 0, false, data);
        boolean carried = FromStats.Data.canCarry(data);
        if (carried) {
            assertThat(reader(Integer.MAX_VALUE).apply(write.encode()))
                    .map(ToStats::decode)
                    .containsExactly(write);
            assertThat(FromStats.decode(found.text())).contains(found);
        }
        return carried;
    }

    private static boolean cdKey(Sample sample) {
        Optional<KeyRequest> request =
                KeyRequest.decode(xor(sample.latin1(), "gamespy").getBytes(ISO_8859_1));
        request.ifPresent(read -> {
            assertThat(read.approval().length).as("a forged sender's gain").isLessThan(sample.length());
            assertThat(KeyRequest.open(read.approval()).toMap()).containsOnlyKeys("uok", "cd", "skey");
        });
        return request.isPresent();
    }

    private static Function<byte[], List<String>> reader(int maxBytes) {
        StatsFrames frames = new StatsFrames(maxBytes);
        return bytes -> {
            frames.add(bytes);
            List<String> messages = new ArrayList<>();
            for (Optional<String> next = frames.next(); next.isPresent(); next = frames.next()) {
                messages.add(next.get());
            }
            return messages;
        };
    }

    private static String xor(String text, String key) {
        StringBuilder masked = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            masked.append((char) (text.charAt(i) ^ key.charAt(i % key.length())));
        }
        return masked.toString();
    }
}
