package dev.rejoin.wire.quake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

@SuppressWarnings("AddressSelection") // Only literals, which stand for one address each.
class QuakeCodecsTest {
    private static final String FF4 = "\u00ff\u00ff\u00ff\u00ff";

    @Test
    void readsWhatMvdsvAndBrowsersSend() {
        assertThat(MasterMessage.decode(bytes("k\0"))).contains(MasterMessage.PING);
        assertThat(MasterMessage.decode(bytes("a\n17\n3\n"))).contains(MasterMessage.HEARTBEAT);
        assertThat(MasterMessage.decode(bytes("C\n"))).contains(MasterMessage.SHUTDOWN);
        assertThat(MasterMessage.decode(bytes("c\n\0"))).contains(MasterMessage.LIST_REQUEST);
        for (MasterMessage message : MasterMessage.values()) {
            assertThat(MasterMessage.decode(message.encode())).contains(message);
        }
        assertThat(List.of("", "cat", FF4 + "l\n", "l", "a\n" + "1".repeat(100)))
                .allSatisfy(
                        junk -> assertThat(MasterMessage.decode(bytes(junk))).isEmpty());
    }

    @Test
    void aListIsAHeaderAndSixBytesForEachIpv4Server() {
        List<InetSocketAddress> servers =
                List.of(new InetSocketAddress("::1", 1), new InetSocketAddress("127.0.0.1", 27500));
        assertThat(MasterReplies.encodeList(List.of())).isEqualTo(bytes(FF4 + "d\n"));
        assertThat(MasterReplies.encodeList(servers)).isEqualTo(bytes(FF4 + "d\n\177\0\0\1kl"));
        assertThat(MasterReplies.encodeUrlList(servers)).isEqualTo("127.0.0.1:27500\n");
        assertThat(MasterReplies.decodeList(bytes(FF4 + "d\n\177"))).isEmpty();
    }

    @Test
    void noListIsLongEnoughToMakeEzQuakeExit() {
        List<InetSocketAddress> many = Collections.nCopies(1200, new InetSocketAddress("127.0.0.1", 1));
        assertThat(MasterReplies.encodeList(many)).hasSize(6006);
        assertThat(MasterReplies.encodeUrlList(many)).hasLineCount(1000);
    }

    @Test
    void readsPlayersAndSpectatorsAndSkipsOtherLines() {
        ServerStatus status = StatusCodec.decode(bytes(FF4 + "n\\hostname\\Test\\map\\void\\map\\other\\odd\n"
                        + "1 -2 0 999 \"Bob\" \"base\" 4 12 \"red\"\n"
                        + "2 -9999 0 -999 \"\\s\\Watcher\" \"\" 0 0 \"\"\n"
                        + "qtv 1 \"stream\"\n"
                        + "3 7 1 25 \"O\u0085d\" \"\" 0 0\n\0"))
                .orElseThrow();
        assertThat(status.info()).containsExactly(entry("hostname", "Test"), entry("map", "void"));
        assertThat(status.clients())
                .containsExactly(
                        new ServerStatus.Client(1, -2, 0, 999, "Bob", "base", 4, 12, "red", false),
                        new ServerStatus.Client(2, 0, 0, 999, "Watcher", "", 0, 0, "", true),
                        new ServerStatus.Client(3, 7, 1, 25, "O\u0085d", "", 0, 0, "", false));
        assertThat(StatusCodec.decode(bytes(FF4 + "n\nbanned.\n"))).isEmpty();
        assertThat(StatusCodec.decode(StatusCodec.request())).isEmpty();
    }

    @Test
    void coloursBracketsAndDigitsBecomeAscii() {
        assertThat(QuakeText.readable("\u00d2\u00e5\u00e4 \u0090\u0012\u009b\u0011\u0005"))
                .isEqualTo("Red [09].");
    }

    @Property(seed = "1", tries = 200)
    void anyTextComesOutPrintable(@ForAll byte[] raw) {
        assertThat(QuakeText.readable(new String(raw, ISO_8859_1)))
                .hasSize(raw.length)
                .matches("[ -~]*");
    }

    @Property(seed = "2", tries = 200)
    void aListSurvivesTheWire(@ForAll List<Short> ports) {
        List<InetSocketAddress> servers = ports.stream()
                .map(port -> new InetSocketAddress("127.0.200." + (port & 0xff), Short.toUnsignedInt(port)))
                .toList();
        assertThat(MasterReplies.decodeList(MasterReplies.encodeList(servers))).contains(servers);
    }

    @Property(seed = "3", tries = 200)
    void aStatusSurvivesTheWire(@ForAll("statuses") ServerStatus status) {
        assertThat(StatusCodec.decode(StatusCodec.encode(status))).contains(status);
    }

    @Property(seed = "4", tries = 500)
    void aDamagedStatusInventsNoClients(
            @ForAll("statuses") ServerStatus status, @ForAll int place, @ForAll byte junk, @ForAll int length) {
        byte[] bytes = StatusCodec.encode(status);
        bytes[Math.floorMod(place, bytes.length)] = junk;
        Optional<ServerStatus> read = StatusCodec.decode(Arrays.copyOf(bytes, Math.floorMod(length, bytes.length + 1)));
        assertThat(read.map(found -> found.clients().size()).orElse(0))
                .isLessThanOrEqualTo(status.clients().size());
    }

    @Provide
    Arbitrary<ServerStatus> statuses() {
        Arbitrary<String> text = Arbitraries.strings()
                .withCharRange((char) 1, (char) 0xff)
                .excludeChars('\\', '"', '\n')
                .ofMaxLength(20);
        Arbitrary<ServerStatus.Client> client = Combinators.combine(
                        Arbitraries.integers().between(-999, 999), text, text, Arbitraries.of(true, false))
                .as((number, name, team, watching) -> new ServerStatus.Client(
                        1, watching ? 0 : number, 2, Math.abs(number), name, "base", 3, 4, team, watching));
        return Combinators.combine(
                        Arbitraries.maps(text.filter(key -> !key.isEmpty()), text)
                                .ofMinSize(1)
                                .ofMaxSize(10),
                        client.list().ofMaxSize(10))
                .as(ServerStatus::new);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
