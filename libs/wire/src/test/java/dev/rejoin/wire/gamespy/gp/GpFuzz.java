package dev.rejoin.wire.gamespy.gp;

import static dev.rejoin.fuzz.Checks.decodesAndEncodes;
import static dev.rejoin.fuzz.Checks.sameHoweverCut;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.List;
import java.util.Optional;

/** GameSpy's profiles: frames, passwords, and what one player can make another read. */
final class GpFuzz {
    private static final int MAX_MESSAGE = 96;

    private GpFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText(
                        "gp-frames",
                        GpFuzz::frames,
                        "\\status\\1\\statstring\\final\\final\\\\bm\\1\\f\\2\\msg\\a\\b\\final\\"),
                Target.ofText(
                        "gp-password",
                        GpFuzz::password,
                        BackslashPairs.of("passwordenc", GpPasswords.scramble("secret"))
                                .with("partnerid", 7)
                                .with("user", "a@b")
                                .text(),
                        "\\pass\\a\\uniquenick\\b"),
                Target.ofText(
                        "gp-status",
                        sample -> status(sample.latin1()),
                        new BuddyStatus(2, "Playing", "192.0.2.7").encode()),
                Target.ofText(
                        "gp-injection",
                        GpFuzz::injection,
                        "Playing" + Sample.GAP + "Boston",
                        "final" + Sample.GAP + "ls"));
    }

    private static boolean frames(Sample sample) {
        List<BackslashPairs> messages = sameHoweverCut(sample.bytes(), () -> new GpFrames(MAX_MESSAGE)::feed);
        for (BackslashPairs message : messages) {
            BuddyMessage.of(message)
                    .ifPresent(
                            buddy -> assertThat(BuddyMessage.of(buddy.pairs())).contains(buddy));
        }
        return !messages.isEmpty();
    }

    private static boolean password(Sample sample) {
        BackslashPairs login = BackslashPairs.decode(sample.bytes());
        Optional<String> password = decodesAndEncodes(
                login, GpPasswords::in, read -> BackslashPairs.of("passenc", GpPasswords.scramble(read)));
        password.ifPresent(read -> {
            BackslashPairs answered = BackslashPairs.of("response", GpPasswords.response(read, login, "challenge"))
                    .with(login);
            assertThat(GpPasswords.isAnswered(read, answered, "challenge")).isTrue();
            assertThat(GpPasswords.isAnswered(read + "x", answered, "challenge"))
                    .isFalse();
        });
        return password.isPresent();
    }

    private static boolean status(String text) {
        Optional<BuddyStatus> status = BuddyStatus.parse(text);
        status.ifPresent(read -> assertThat(BuddyStatus.parse(read.encode()).map(BuddyStatus::code))
                .contains(read.code()));
        return status.isPresent();
    }

    /** A client finds a key by searching the whole message, so each may stand there only where we put it. */
    private static boolean injection(Sample sample) {
        String text = sample.part(0).utf8();
        BuddyMessage status =
                BuddyMessage.status(7, new BuddyStatus(1, text, sample.part(1).utf8()));
        for (BuddyMessage message : List.of(
                new BuddyMessage(BuddyMessage.TEXT, 7, text),
                status,
                BuddyMessage.request(7, text),
                BuddyMessage.invitation(7, 1, text))) {
            byte[] sent = GpText.message(message.pairs());
            assertThat(new String(sent, ISO_8859_1))
                    .containsOnlyOnce("\\f\\")
                    .containsOnlyOnce("\\msg\\")
                    .containsOnlyOnce(BackslashPairs.FINAL)
                    .doesNotContain("\\error\\", "\\date\\", "\0");
            assertThat(BackslashPairs.decode(sent).toMap()).containsOnlyKeys("bm", "f", "msg", "final");
        }
        assertThat(status.text())
                .containsOnlyOnce("|ls|")
                .containsOnlyOnce("|ip|")
                .containsOnlyOnce("|p|");
        assertThat(status(status.text())).isTrue();
        return true;
    }
}
