package dev.rejoin.wire.gamespy.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ChatCodecsTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/gamespy/chat-cipher.csv")
    void theCipherMatchesTheSdks(String secret, String word, String plain, String enciphered) {
        ChatStream client = new ChatStream(100);
        client.accepted(secret, IrcLine.reply(705, "*", word, "other"));
        assertThat(HexFormat.of()
                        .formatHex(client.write(new String(HexFormat.of().parseHex(plain), ISO_8859_1))))
                .isEqualTo(enciphered);
    }

    @Test
    void theHandshakeEndsInALineFeedAlone() {
        assertThat(new ChatStream(100).write(List.of(ChatStream.request("gmtest"))))
                .asString(ISO_8859_1)
                .isEqualTo("CRYPT des 1 gmtest\r\n");
        assertThat(new ChatStream(100).accept("key", "a", "b"))
                .asString(ISO_8859_1)
                .isEqualTo(":s 705 * a b\n");
    }

    @Test
    void userNamesMatchTheSdks() {
        assertThat(PeerNames.user(0xCB007139, 8584762)).isEqualTo("XpWpFFva1X|8584762");
        assertThat(Stream.of("XpWpFFva1X|8584762", "XpWpFFva1X|9999999999", "XpWpFFva1X|-1", "x")
                        .map(PeerNames::claimedProfile))
                .containsExactly(8584762, 0, 0, 0);
    }

    @Property(seed = "1", tries = 500)
    void noTextBreaksALine(@ForAll String source, @ForAll String word, @ForAll String text) {
        ChatStream server = new ChatStream(100);
        ChatStream client = new ChatStream(10_000);
        client.accepted("key", read(client, server.accept("key", "up", "down")).get(0));
        List<IrcLine> lines = read(
                client,
                server.write(List.of(IrcLine.of("UTM", word, ":" + word + " \n")
                        .from(source + "\r\n :")
                        .saying(text + "\r\n:s QUIT\0"))));
        assertThat(lines).hasSize(1);
        assertThat(lines.get(0).command()).isEqualTo("UTM");
        assertThat(lines.get(0).size()).isEqualTo(3);
        assertThat(lines.get(0).parameter(2)).endsWith("  :s QUIT ");
    }

    @Property(seed = "2", tries = 500)
    void anythingParses(@ForAll String line) {
        IrcLine parsed = IrcLine.parse(line);
        assertThat(IrcLine.parse(parsed.written()).size()).isEqualTo(parsed.size());
    }

    @Test
    void aLineHasALimit() {
        assertThat(read(new ChatStream(4), "PING\n".getBytes(ISO_8859_1))).containsExactly(IrcLine.of("PING"));
        assertThatIllegalArgumentException().isThrownBy(() -> read(new ChatStream(4), "PINGS".getBytes(ISO_8859_1)));
    }

    private static List<IrcLine> read(ChatStream stream, byte[] bytes) {
        return IntStream.range(0, bytes.length)
                .mapToObj(i -> stream.read(bytes[i]))
                .filter(Objects::nonNull)
                .toList();
    }
}
