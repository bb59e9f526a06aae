package dev.rejoin.wire.gamespy.chat;

import static dev.rejoin.fuzz.Checks.sameHoweverCut;
import static dev.rejoin.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** The lines and the cipher of GameSpy's chat. */
final class ChatFuzz {
    private static final int MAX_LINE = 64;
    private static final String SECRET = "HA6zkS";

    private ChatFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText("irc-stream", ChatFuzz::stream, "NICK ann\r\n:ann!u@h PRIVMSG #a :hi there\n")
                        .allocating(16 * 1024),
                Target.ofText("irc-handshake", ChatFuzz::handshake, ":s 705 * clientword serverword"),
                Target.ofText(
                        "irc-injection", ChatFuzz::injection, String.join(Sample.GAP, "ann!u@h", "#room", "hi :there")),
                Target.ofText(
                        "peer-names",
                        ChatFuzz::peerNames,
                        PeerNames.user(1, 2_000_000_000),
                        PeerNames.groupChannel(7)));
    }

    private static boolean stream(Sample sample) {
        List<IrcLine> clear = sameHoweverCut(sample.bytes(), () -> reader(new ChatStream(MAX_LINE)));
        ChatStream client = new ChatStream(MAX_LINE);
        client.accepted(SECRET, IrcLine.reply(705, "*", "one", "two"));
        List<IrcLine> deciphered = sameHoweverCut(client.write(sample.latin1()), () -> {
            ChatStream server = new ChatStream(MAX_LINE);
            server.accept(SECRET, "one", "two");
            return reader(server);
        });
        assertThat(deciphered).isEqualTo(clear);
        clear.forEach(line -> assertThat(IrcLine.parse(line.written()).size()).isEqualTo(line.size()));
        return !clear.isEmpty();
    }

    private static boolean handshake(Sample sample) throws Exception {
        IrcLine answer = IrcLine.parse(sample.latin1());
        ChatStream client = new ChatStream(MAX_LINE);
        if (unlessRefused(
                        IllegalArgumentException.class,
                        Executors.callable(() -> client.accepted(SECRET, answer), client))
                .isEmpty()) {
            return false;
        }
        ChatStream server = new ChatStream(MAX_LINE);
        server.accept(SECRET, answer.parameter(1), answer.parameter(2));
        List<IrcLine> lines = List.of(IrcLine.of("PING").saying("s"));
        assertThat(reader(client).apply(server.write(lines))).isEqualTo(lines);
        return true;
    }

    private static boolean injection(Sample sample) {
        IrcLine line = IrcLine.of("PRIVMSG", sample.part(1).utf8())
                .from(sample.part(0).utf8())
                .saying(sample.part(2).utf8());
        assertThat(line.written()).doesNotContain("\r", "\n", "\0");
        ChatStream stream = new ChatStream(Integer.MAX_VALUE);
        assertThat(reader(stream).apply(stream.write(List.of(line))))
                .singleElement()
                .matches(
                        read -> read.command().equals("PRIVMSG") && read.words().size() == 1 && read.text() != null);
        return true;
    }

    private static boolean peerNames(Sample sample) {
        int profile = PeerNames.claimedProfile(sample.latin1());
        int group = PeerNames.groupOf(sample.latin1());
        if (profile != 0) {
            assertThat(sample.latin1()).endsWith("|" + profile);
        }
        if (group != 0) {
            assertThat(sample.latin1()).isEqualToIgnoringCase(PeerNames.groupChannel(group));
        }
        return profile > 0 || group > 0;
    }

    private static Function<byte[], List<IrcLine>> reader(ChatStream stream) {
        return bytes -> {
            List<IrcLine> lines = new ArrayList<>();
            for (byte next : bytes) {
                Optional.ofNullable(stream.read(next)).ifPresent(lines::add);
            }
            return lines;
        };
    }
}
