package dev.rejoin.wire.gamespy.motd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ChecksummedMotdTest {
    /** Underground's own checksum routine gave these numbers. */
    @Test
    void theFormsAreThoseThatTheGamesCheck() {
        assertThat(new String(ChecksummedMotd.text("Grüße A/Z"), ISO_8859_1)).isEqualTo("2074476134 0 Grüße A/Z");
        assertThat(HexFormat.of().formatHex(ChecksummedMotd.binary("Hi/É")))
                .isEqualTo("e5bdd975656d6d6d250442a46d6d6d6d");
    }

    @Test
    void whatTheGamesCannotShowIsReplaced() {
        assertThat(read("")).isEqualTo("Welcome.");
        assertThat(read(" \n\t\u00a0")).isEqualTo("Welcome.");
        assertThat(read("\nOne\r\n\r\ntwo\0")).isEqualTo("One two");
        assertThat(read("It\u2019s \u65e5\ud83d\udef9 C:\\")).isEqualTo("It's ?? C:/");
        assertThat(read("x".repeat(100))).isEqualTo("x".repeat(90) + " " + "x".repeat(10));
    }

    @Test
    void aLongMessageIsCutToTheBuffer() {
        String message = "word ".repeat(10_000);
        assertThat(ChecksummedMotd.text(message).length).isBetween(1015, 1023);
        assertThat(ChecksummedMotd.binary(message).length).isBetween(25_590, 25_599);
        assertThat(ChecksummedMotd.readBinary(ChecksummedMotd.binary(message))).isPresent();
    }

    @Test
    void aFileThatTheGamesRefuseIsNotRead() {
        byte[] text = ChecksummedMotd.text("Hello");
        byte[] binary = ChecksummedMotd.binary("Hello");
        text[text.length - 1]++;
        binary[9]++;
        for (byte[] file : List.of(text, binary, new byte[0], "Welcome back".getBytes(ISO_8859_1))) {
            assertThat(ChecksummedMotd.readText(file)).isEmpty();
            assertThat(ChecksummedMotd.readBinary(file)).isEmpty();
        }
    }

    @Property(seed = "14", tries = 200)
    void anyMessageLetsBothGamesIn(@ForAll @StringLength(max = 1500) String message) {
        String binary =
                ChecksummedMotd.readBinary(ChecksummedMotd.binary(message)).orElseThrow();
        assertThat(binary).isNotBlank().doesNotContain("\\", "\n").startsWith(read(message));
        assertThat(binary.split(" ", -1)).allSatisfy(word -> assertThat(word).hasSizeLessThan(94));
    }

    private static String read(String message) {
        return ChecksummedMotd.readText(ChecksummedMotd.text(message)).orElseThrow();
    }
}
