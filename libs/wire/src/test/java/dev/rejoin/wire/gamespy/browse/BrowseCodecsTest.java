package dev.rejoin.wire.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.Captures;
import dev.rejoin.wire.gamespy.report.ToHost;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrowseCodecsTest {
    private static final String KEY = "HA6zkS";
    private static final InetSocketAddress HOST = new InetSocketAddress(ByteReader.ipOf(0x7f000001), 11111);

    @ParameterizedTest
    @CsvFileSource(resources = "/gamespy/list-cipher.csv")
    void encryptsAsTheSdkDoes(String key, String client, String server, String plain, String cipher) {
        assertThat(new ListCipher(key, text(client), text(server))
                        .encrypt(HexFormat.of().parseHex(plain)))
                .asHexString()
                .isEqualToIgnoringCase(cipher);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sb_list_request1", "sb_list_request2", "sb_list_request3", "sb_server_info", "sb_send_message"})
    void writesWhatTheSdkWrote(String name) {
        assertThat(FromBrowser.decode(Captures.of(name)).orElseThrow().encode()).isEqualTo(Captures.of(name));
    }

    @Test
    void readsPeersQueryAndNatRequest() {
        assertThat(FromBrowser.decode(Captures.of("sb_list_request5")))
                .contains(new FromBrowser.Query(
                        "gmtest",
                        "gmtest",
                        "DRu0:K9C",
                        "groupid=2",
                        List.of("hostname", "gamemode", "numplayers"),
                        FromBrowser.Query.PUSH,
                        0));
        String request = ToHost.Message.natRequest(0xcc3a27da);
        assertThat(FromBrowser.decode(Captures.of("sb_send_message"))).contains(new FromBrowser.Send(HOST, request));
        assertThat(ToHost.Message.natCookie(request)).hasValue(0xcc3a27da);
        assertThat(ToHost.Message.natCookie(request.substring(0, 9))).isEmpty();
    }

    @Test
    void aHeaderAndARefusalAreToldApartWithoutTheKey() {
        FromBrowser.Query query = FromBrowser.Query.of("gmtest", "", List.of(), FromBrowser.Query.NO_LIST);
        String list = new String(new ListWriter(query, KEY, "xy").list(HOST.getAddress(), List.of()), ISO_8859_1);
        for (int length = 0; length <= list.length(); length++) {
            assertThat(ListReader.startsWithHeader(list.substring(0, length))).isEqualTo(length >= 14);
        }
        String refusal = new String(ListWriter.error("No."), ISO_8859_1);
        assertThat(ListReader.startsWithHeader(refusal)).isFalse();
        assertThat(ListReader.errorIn(refusal)).contains("No.");
        assertThat(ListReader.errorIn(list)).isEmpty();
    }

    @Test
    void marksStringsInTheListButNotInAnUpdate() {
        FromBrowser.Query query = FromBrowser.Query.of("gmtest", "", List.of("a"), 0);
        ListEntry entry = new ListEntry(HOST, null, false, true, Map.of("a", "b"));
        ListWriter writer = new ListWriter(query, KEY, "xy");
        byte[] sent = new ByteWriter()
                .bytes(writer.list(HOST.getAddress(), List.of(entry)))
                .bytes(writer.update(entry))
                .toBytes();
        assertThat(Arrays.copyOf(sent, 14)).asHexString().isEqualTo("E6" + "00".repeat(10) + "E87879");
        ListCipher cipher = new ListCipher(KEY, query.challenge(), "xy");
        ByteWriter plain = new ByteWriter();
        IntStream.range(14, sent.length).forEach(i -> plain.u8(cipher.decrypt(sent[i] & 0xff)));
        assertThat(plain.toBytes())
                .asHexString()
                .isEqualTo("7F0000011964" + "0100610000" + "547F0000012B67FF6200" + "00FFFFFFFF" + "000C02"
                        + "547F0000012B676200");
    }

    @Property(seed = "3", tries = 100)
    void everyMessageFitsAGamesBufferAndShortValuesStayWhole(
            @ForAll @IntRange(max = 120) int count,
            @ForAll @IntRange(max = 5000) int length,
            @ForAll @IntRange(min = 1, max = 80) int nameLength)
            throws IOException {
        Map<String, String> keys = new LinkedHashMap<>(Map.of("map", "\u00ff\u0080"));
        IntStream.range(0, count).forEach(i -> keys.put("k".repeat(nameLength) + i, "v".repeat(length)));
        ListEntry entry = new ListEntry(HOST, HOST, true, true, keys);
        FromBrowser.Query query = FromBrowser.Query.of(
                "gmtest", "", keys.keySet().stream().limit(3).toList(), 0);
        ListWriter writer = new ListWriter(query, KEY, "challenge");
        byte[] sent = new ByteWriter()
                .bytes(writer.list(HOST.getAddress(), List.of(entry)))
                .bytes(writer.fields())
                .bytes(writer.update(entry))
                .bytes(writer.details(entry))
                .bytes(writer.removal(HOST))
                .toBytes();
        ListReader reader = ListReader.read(new ByteArrayInputStream(sent), query, KEY);
        assertThat(reader.next())
                .isEqualTo(new ListReader.Update(reader.entries().get(0)));
        assertThat(reader.entries().get(0).keys()).containsEntry("map", "\u00ff\u0080");
        assertThat(((ListReader.Update) reader.next()).entry().keys()).containsEntry("map", "\u00ff\u0080");
        assertThat(reader.next()).isEqualTo(new ListReader.Removal(HOST));
    }

    @Test
    void nothingInAnEntryEndsItOrTheListEarly() throws IOException {
        Map<String, String> keys = new LinkedHashMap<>(Map.of("", "nameless"));
        keys.put("map", "dm4");
        ListEntry last = new ListEntry(HOST, null, true, false, keys);
        FromBrowser.Query query = FromBrowser.Query.of("gmtest", "", List.of("map"), 0);
        ListWriter writer = new ListWriter(query, KEY, "challenge");
        byte[] sent = new ByteWriter()
                .bytes(writer.list(HOST.getAddress(), List.of(ListEntry.group(-1, keys), last)))
                .bytes(writer.details(last))
                .toBytes();

        ListReader reader = ListReader.read(new ByteArrayInputStream(sent), query, KEY);

        assertThat(reader.entries()).hasSize(2);
        assertThat(((ListReader.Update) reader.next()).entry().keys()).isEqualTo(Map.of("map", "dm4"));
    }

    @Property(seed = "4", tries = 500)
    void junkIsRefusedOrRead(@ForAll @IntRange(max = 5) int type, @ForAll byte[] body) {
        FromBrowser.decode(BrowseFrames.of(type, new ByteWriter().bytes(body)))
                .ifPresent(message ->
                        assertThat(FromBrowser.decode(message.encode())).contains(message));
    }

    private static String text(String hex) {
        return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
    }
}
