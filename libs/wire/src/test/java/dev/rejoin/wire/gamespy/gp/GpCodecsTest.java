package dev.rejoin.wire.gamespy.gp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class GpCodecsTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/gamespy/gp-logins.csv")
    void loginsMatchTheSdk(String password, String response, String proof, String challenge, String message) {
        BackslashPairs login = new GpFrames(GpFrames.MAX_REQUEST)
                .feed(message.getBytes(ISO_8859_1))
                .get(0);
        assertThat(GpPasswords.response(password, login, challenge)).isEqualTo(response);
        assertThat(GpPasswords.proof(password, login, challenge)).isEqualTo(proof);
        assertThat(GpPasswords.isAnswered(password, login, challenge)).isTrue();
        assertThat(GpPasswords.isAnswered(password, login, "ABCDEFGHIJ")).isFalse();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/gamespy/gp-passwords.csv")
    void passwordsAreReadUnderEveryKey(String password, String scrambled) {
        assertThat(GpPasswords.scramble(password)).isEqualTo(scrambled);
        assertThat(List.of(
                        BackslashPairs.of("passenc", scrambled),
                        BackslashPairs.of("passwordenc", scrambled),
                        BackslashPairs.of("pass", password),
                        BackslashPairs.of("password", password)))
                .allSatisfy(request -> assertThat(GpPasswords.in(request)).contains(password));
        assertThat(GpPasswords.in(BackslashPairs.of("passenc", "!" + scrambled)))
                .isEmpty();
    }

    @Property(seed = "1", tries = 60)
    void messagesAreTheSameHoweverTheyAreCut(@ForAll @IntRange(min = 1, max = 100) int size) {
        byte[] stream =
                "\\ka\\\\final\\\\bm\\1\\t\\2\\msg\\a\\b\\final\\\\bm\\1\\msg\\final\\final\\\\status\\1\\final\\"
                        .getBytes(ISO_8859_1);
        GpFrames frames = new GpFrames(30);
        List<BackslashPairs> messages = new ArrayList<>();
        for (int i = 0; i < stream.length; i += size) {
            messages.addAll(frames.feed(Arrays.copyOfRange(stream, i, Math.min(stream.length, i + size))));
        }
        assertThat(messages)
                .extracting(BackslashPairs::text)
                .containsExactly("\\ka\\", "\\bm\\1\\t\\2\\msg\\a/b", "\\bm\\1\\msg\\", "\\status\\1");
    }

    @Test
    void anOversizedMessageIsRefusedWhetherOrNotItEnds() {
        assertThatIllegalArgumentException().isThrownBy(() -> new GpFrames(30).feed(new byte[40]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new GpFrames(30)
                        .feed(BackslashPairs.of("a", "b".repeat(30)).message()));
    }

    @Test
    void strayBytesAfterALoginsDigestAreIgnored() {
        BackslashPairs login = BackslashPairs.of("challenge", "c").with("uniquenick", "ann");
        String digest = GpPasswords.response("pw", login, "s");
        assertThat(GpPasswords.isAnswered("pw", login.with("response", digest + "\u00cc\u00cc"), "s"))
                .isTrue();
        assertThat(GpPasswords.isAnswered("pw", login.with("response", digest.substring(0, 31)), "s"))
                .isFalse();
        assertThat(GpPasswords.isAnswered("pw", login, "s")).isFalse();
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                        Arbitraries.of(new TreeSet<>(GpText.KEYS)),
                        Arbitraries.of("\\", "|", "\0", "ls", "ip", "p", "signed", "\uD83D\uDEF9", "x".repeat(300)))
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "2")
    void noTextAddsAKeyOrAField(@ForAll("texts") String text, @ForAll("texts") String location) {
        for (BuddyMessage message : List.of(
                new BuddyMessage(1, 7, text),
                BuddyMessage.request(7, text),
                BuddyMessage.invitation(7, 1, text),
                BuddyMessage.status(7, new BuddyStatus(1, text, location)))) {
            String sent = new String(GpText.message(message.pairs()), ISO_8859_1);
            assertThat(sent).doesNotContain("\0");
            assertThat(GpText.KEYS.stream().filter(key -> sent.contains("\\" + key + "\\")))
                    .containsExactlyInAnyOrder("bm", "f", "msg", "final");
            assertThat(sent.indexOf(BackslashPairs.FINAL)).isEqualTo(sent.length() - BackslashPairs.FINAL.length());
        }
        String status = new BuddyStatus(1, text, location).encode();
        assertThat(status).containsOnlyOnce("|ls|").containsOnlyOnce("|ip|").containsOnlyOnce("|p|");
        assertThat(BuddyStatus.parse(status).orElseThrow().location()).hasSizeLessThanOrEqualTo(255);
        assertThat(BuddyMessage.request(7, text).text()).matches("[^|]*\\|signed\\|[0-9a-f]{32}");
    }
}
