package dev.rejoin.wire.gamespy.stats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class StatsCodecsTest {
    private static final HexFormat HEX = HexFormat.of();

    private static List<String> cut(byte[] stream, int step) {
        StatsFrames frames = new StatsFrames(2000);
        List<String> messages = new ArrayList<>();
        for (int at = 0; at < stream.length; at += step) {
            frames.add(Arrays.copyOfRange(stream, at, Math.min(stream.length, at + step)));
            Stream.generate(frames::next)
                    .takeWhile(Optional::isPresent)
                    .forEach(message -> messages.add(message.orElseThrow()));
        }
        return messages;
    }

    /** Data that is enciphered into a trailer if it starts at this place of the cipher's period. */
    private static String trailerAt(int place) {
        return StatsFrames.xor(BackslashPairs.FINAL, "GameSpy3DGameSpy3D".substring(place));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/gamespy/stats-cipher.csv")
    void theCipherMatchesTheVectors(String plain, String wire) {
        String text = new String(HEX.parseHex(plain), ISO_8859_1);
        assertThat(HEX.formatHex(StatsFrames.seal(text))).isEqualTo(wire);
        assertThat(cut(HEX.parseHex(wire + wire), 1)).containsExactly(text, text);
    }

    @Test
    void theProofsMatchTheVectors() {
        assertThat(StatsProofs.ofTitle("HA6zkS", "SJTGSSHCKM")).isEqualTo("db070fbb1a077564a4681f26b8b7cc05");
        assertThat(StatsProofs.ofTitle("AdLWaZ", "TRVRKQZQGB")).isEqualTo("3748db80d36f98ebb03d96e4cc3f0070");
        assertThat(StatsProofs.ofTitle("G2k8cF", "YPJPONBJKF")).isEqualTo("7cfec2e50d3f358ea088b00095b373f2");
        assertThat(StatsProofs.ofPlayer("VSSceQy", 1821580570)).isEqualTo("84a90533e29d81c8579e9f6cd8e1ff8a");
        assertThat(StatsProofs.ofPlayer("tZcBxgu", -301010016)).isEqualTo("e2e9910d9b62dfe0edd0f04c01664a37");
    }

    @Test
    void readsWhatTheSdkSent() {
        assertThat(ToStats.decode(
                        "\\auth\\\\gamename\\gmtest\\response\\9ec5da01358477762bb65384be0b76fa\\port\\2667\\id\\1"))
                .isEqualTo(new ToStats.Hello("gmtest", StatsProofs.ofTitle("HA6zkS", "nNBlZMEyiV")));
        assertThat(
                        ToStats.decode(
                                "\\authp\\\\nick\\crt\\keyhash\\00000a308fd86a7eb92cbc8322b03a36\\resp\\d8aed0e583319ece52304ca85cd4c769\\lid\\1"))
                .isEqualTo(
                        new ToStats.AuthenticateByKey(1, new ToStats.CdKey("crt", "00000a308fd86a7eb92cbc8322b03a36")));
        assertThat(StatsProofs.ofPlayer("2dd4-893a-ce85-6411", 123456)).isEqualTo("d8aed0e583319ece52304ca85cd4c769");
    }

    @Test
    void aLengthMayCountTheClosingNulOrNot() {
        for (String tail : List.of("4\\data\\\\a\\1", "5\\data\\\\a\\1", "4\\data\\\\a\\1\0")) {
            assertThat(cut(
                            StatsFrames.seal("\\setpd\\\\pid\\2\\ptype\\1\\dindex\\0\\kv\\1\\lid\\3\\length\\" + tail),
                            1))
                    .map(ToStats::decode)
                    .containsExactly(new ToStats.Write(3, 2, 1, 0, true, "\\a\\1"));
        }
    }

    @Test
    void theHandshakeFitsTheGamesBuffers() {
        assertThat(new FromStats.Challenge("ABCDEFGHIJ").encode()).hasSize(38);
        assertThat(new FromStats.Welcome(Integer.MIN_VALUE).encode()).hasSizeLessThan(128);
        assertThat(new FromStats.Rejected("x".repeat(500)).encode()).hasSizeLessThan(128);
    }

    @Property(seed = "1", tries = 200)
    void anyDataCrossesInBothDirections(
            @ForAll byte[] bytes, @ForAll @IntRange(max = 8) int place, @ForAll @IntRange(min = 1, max = 90) int step) {
        String data = new String(bytes, ISO_8859_1) + "\\lid\\9\\final\\" + trailerAt(place);
        ToStats write = new ToStats.Write(1, 2, 3, 4, false, data);
        assertThat(cut(write.encode(), step)).map(ToStats::decode).containsExactly(write);

        FromStats reply = new FromStats.Data(1, 1, 2, 3, data);
        assertThat(cut(reply.encode(), step)).map(FromStats::decode).containsExactly(Optional.of(reply));
        assertThat(new String(reply.encode(), ISO_8859_1)).containsOnlyOnce(BackslashPairs.FINAL);
    }

    @Test
    void dataThatHoldsATrailerAtEveryPlaceIsNotSent() {
        String data = (trailerAt(0) + "...").repeat(9);
        assertThat(FromStats.Data.canCarry(data)).isFalse();
        assertThat(FromStats.decode(new FromStats.Data(1, 1, 2, 3, data).text()))
                .contains(new FromStats.Data(0, 1, 2, 0, ""));
    }

    @Property(seed = "2", tries = 200)
    void aMessageThatMakesNoSenseIsStillOfItsKind(@ForAll byte[] bytes) {
        assertThat(ToStats.decode("\\setpd\\\\" + new String(bytes, ISO_8859_1)))
                .isInstanceOf(ToStats.Write.class);
    }

    @Test
    void aMessageMayNotBeOrAnnounceTooMuch() {
        assertThatIllegalArgumentException().isThrownBy(() -> cut(new byte[2100], 100));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cut(StatsFrames.seal("\\setpd\\\\length\\999999999\\data\\"), 100));
    }

    @Test
    void aKeyIsApprovedByItsHash() {
        String hash = "0123456789abcdef".repeat(2);
        KeyRequest request = new KeyRequest(7, hash + "rest", 12);
        assertThat(request.encode()).startsWith((byte) ('\\' ^ 'g'), (byte) 0, (byte) ('u' ^ 'm'));
        assertThat(KeyRequest.decode(request.encode())).contains(request);
        assertThat(KeyRequest.open(request.approval()).text()).isEqualTo("\\uok\\\\cd\\" + hash + "\\skey\\12");
        assertThat(KeyRequest.decode(request.approval())).isEmpty();
        String withNul = StatsFrames.xor(KeyRequest.open(request.encode()).text() + "\0", "gamespy");
        assertThat(KeyRequest.decode(withNul.getBytes(ISO_8859_1))).contains(request);
        assertThat(KeyRequest.decode(new KeyRequest(7, "short", 1).encode())).isEmpty();
    }
}
