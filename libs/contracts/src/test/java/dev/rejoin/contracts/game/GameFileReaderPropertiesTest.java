package dev.rejoin.contracts.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class GameFileReaderPropertiesTest {
    private static final String SHIPPED = new String(ShippedGames.files().get("thug2.yaml"), UTF_8);

    @Example
    void everyWayOfSavingReadsTheSame() {
        String text = SHIPPED.replaceFirst("(?m)^motd: .*$", "motd: |\n  Grüße 🛹\n  to all");
        Game clean = GameFileReader.parse("g.yaml", text.getBytes(UTF_8));
        assertThat(clean.motd()).isEqualTo("Grüße 🛹\nto all");

        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            for (String mark : charset.equals(UTF_8) ? List.of("", "\uFEFF") : List.of("\uFEFF")) {
                for (String lineEnd : List.of("\n", "\r\n", "\r")) {
                    assertThat(GameFileReader.parse("g.yaml", (mark + text.replace("\n", lineEnd)).getBytes(charset)))
                            .isEqualTo(clean);
                }
            }
        }
    }

    @Property(seed = "1", tries = 1000)
    void anyBytesGiveAGameOrAMistake(@ForAll byte[] bytes) {
        assertGameOrMistake(bytes);
    }

    @Property(seed = "2", tries = 5000)
    void anyYamlGivesAGameOrAMistake(@ForAll("syntax") String text) {
        assertGameOrMistake(text.getBytes(UTF_8));
    }

    @Property(seed = "3", tries = 1500)
    void anyEditOfARealFileGivesAGameOrAMistake(
            @ForAll Random random, @ForAll @IntRange(max = 20) int cut, @ForAll("syntax") String typed) {
        int at = random.nextInt(SHIPPED.length());
        assertGameOrMistake(new StringBuilder(SHIPPED)
                .replace(at, at + cut, typed)
                .toString()
                .getBytes(UTF_8));
    }

    @Property(seed = "4", tries = 500)
    void anyDamageToAUtf16FileGivesAGameOrAMistake(@ForAll Random random, @ForAll @Size(max = 3) byte[] damage) {
        byte[] bytes = SHIPPED.getBytes(StandardCharsets.UTF_16);
        for (byte value : damage) {
            bytes[random.nextInt(bytes.length)] = value;
        }
        assertGameOrMistake(Arrays.copyOf(bytes, bytes.length - random.nextInt(3)));
    }

    @Provide
    Arbitrary<String> syntax() {
        return Arbitraries.of(
                        "id: a\n",
                        "name: ",
                        "rooms:",
                        "rating:",
                        "\n",
                        "\n  ",
                        " ",
                        "\t",
                        "- ",
                        ": ",
                        "? ",
                        ",",
                        "[",
                        "]",
                        "{",
                        "}",
                        "\"",
                        "'",
                        "\\",
                        "\"\\U",
                        "\"\\x",
                        "FFFFFFFF",
                        "99999999999",
                        "&a ",
                        "*a",
                        "&",
                        "*",
                        "<<: ",
                        "!",
                        "!!",
                        "!<",
                        ">",
                        "|",
                        "%",
                        "%20",
                        "%YAML ",
                        "%TAG ",
                        "1.",
                        "---\n",
                        "...\n",
                        "#",
                        "~",
                        "a",
                        "🛹",
                        "\u0085",
                        "\u2028",
                        "\uFEFF")
                .list()
                .ofMaxSize(10)
                .map(parts -> String.join("", parts));
    }

    private static void assertGameOrMistake(byte[] bytes) {
        try {
            assertThat(GameFileReader.parse("g.yaml", bytes).id()).matches("[a-z0-9-]{1,32}");
        } catch (GameFileException e) {
            assertThat(e.getMessage()).matches("g\\.yaml:([1-9][0-9]*: \\P{Cc}+| its text cannot be decoded.*)");
        }
    }
}
