package dev.rejoin.wire.heartbeat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class HeartbeatCodecTest {
    private static final String SERVER = "0123456789abcdef0123456789abcdef";
    private static final String KEY = "00112233445566778899aabbccddeeff";
    private static final HeartbeatPacket EXAMPLE = new HeartbeatPacket(
            SERVER,
            7,
            "dm4",
            Map.of("fraglimit", "30"),
            List.of(new HeartbeatPacket.Player(12, 1, "Ranger"), new HeartbeatPacket.Player(300, -1, "Grunt")),
            List.of(new HeartbeatPacket.Frag(12, 300)));

    @Test
    void theWorkedExampleOfTheDocsIsRight() throws IOException {
        String page = Files.readString(Path.of("../../docs/protocols/heartbeats.md"));
        byte[] documented = HexFormat.of()
                .parseHex(Pattern.compile("(?m)^(?:[0-9a-f]{2} )+")
                        .matcher(page)
                        .results()
                        .map(line -> line.group().replace(" ", ""))
                        .collect(Collectors.joining()));

        assertThat(page).contains(SERVER, KEY);
        assertThat(HeartbeatCodec.encode(EXAMPLE, KEY)).isEqualTo(documented);
        assertThat(HeartbeatCodec.decode(documented)).contains(EXAMPLE);
    }

    @Test
    void whatTheFormatCannotHoldIsRefused() {
        for (String map : List.of("a\0b", "x".repeat(HeartbeatCodec.MAX_BYTES))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() ->
                            HeartbeatCodec.encode(new HeartbeatPacket(SERVER, 1, map, Map.of(), null, List.of()), KEY));
        }
    }

    @Property(seed = "1", tries = 200)
    void whatIsWrittenIsRead(
            @ForAll long sequence,
            @ForAll @Size(max = 20) List<Integer> numbers,
            @ForAll boolean roster,
            @ForAll
                    @net.jqwik.api.constraints.CharRange(from = 1, to = 0x2000)
                    @net.jqwik.api.constraints.StringLength(max = 40)
                    String text) {
        HeartbeatPacket packet = new HeartbeatPacket(
                SERVER,
                sequence,
                text,
                Map.of(text, "", text + "2", text),
                roster
                        ? numbers.stream()
                                .map(n -> new HeartbeatPacket.Player(n, ~n, text))
                                .toList()
                        : null,
                numbers.stream().map(n -> new HeartbeatPacket.Frag(~n, n)).toList());

        byte[] bytes = HeartbeatCodec.encode(packet, KEY);

        assertThat(HeartbeatCodec.decode(bytes)).contains(packet);
        assertThat(HeartbeatCodec.isSignedWith(bytes, KEY)).isTrue();
        assertThat(HeartbeatCodec.isSignedWith(bytes, SERVER)).isFalse();
    }

    @Test
    void anIdThatNoServerCanHaveIsJunk() {
        for (int wrong : List.of(0, (int) ' ', 0x7f, 0xe9)) {
            byte[] bytes = HeartbeatCodec.encode(EXAMPLE, KEY);
            bytes[35] = (byte) wrong;

            assertThat(HeartbeatCodec.header(bytes)).isEmpty();
        }
    }

    @Property(seed = "2", tries = 1000)
    void anyChangeBreaksTheSignatureAndNeverTheReader(
            @ForAll @IntRange(max = 9999) int place, @ForAll @IntRange(min = 1, max = 255) int flip) {
        byte[] bytes = HeartbeatCodec.encode(EXAMPLE, KEY);
        int at = place % bytes.length;
        assertThat(HeartbeatCodec.decode(Arrays.copyOf(bytes, at))).isEmpty();
        assertThat(HeartbeatCodec.decode(Arrays.copyOf(bytes, bytes.length + flip)))
                .isEmpty();
        assertThat(HeartbeatCodec.isSignedWith(Arrays.copyOf(bytes, at), KEY)).isFalse();

        bytes[at] = (byte) (bytes[at] ^ flip);

        assertThat(HeartbeatCodec.isSignedWith(bytes, KEY)).isFalse();
        assertThatCode(() -> HeartbeatCodec.decode(bytes)).doesNotThrowAnyException();
    }
}
