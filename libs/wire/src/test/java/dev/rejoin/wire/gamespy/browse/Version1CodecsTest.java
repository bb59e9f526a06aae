package dev.rejoin.wire.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.wire.gamespy.ByteReader;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Version1CodecsTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final InetSocketAddress HOST = new InetSocketAddress(ByteReader.ipOf(0xc0a86465), 11111);

    @ParameterizedTest
    @CsvFileSource(resources = "/gamespy/enctype2.csv")
    void encryptsWhatRealBrowsersDecode(String titleKey, String key, String plain, String sent) {
        assertThat(Enctype2.encrypt(titleKey, new String(HEX.parseHex(key), ISO_8859_1), HEX.parseHex(plain)))
                .isEqualTo(HEX.parseHex(sent));
        assertThat(Enctype2.decrypt(titleKey, HEX.parseHex(sent))).contains(HEX.parseHex(plain));
    }

    @ParameterizedTest
    @CsvSource({"HA6zkS,ABCDEF,3gMJOhl1", "M5Fdwc,QWERTY,wrdSEmoI", "d4kZca,TXKOAT,Nq1+hqSG"})
    void aResponseShowsTheKey(String titleKey, String challenge, String response) {
        ListRequestV1 request = new ListRequestV1("a", response, "2", "cmp", "a", "");
        assertThat(request.isSignedWith(titleKey, challenge)).isTrue();
        assertThat(request.isSignedWith(titleKey + "x", challenge)).isTrue();
        assertThat(request.isSignedWith("Other1", challenge)).isFalse();
    }

    @Test
    void theLongestListIsWholeAndWithinTheKeystream() {
        byte[] list = ListV1.text(Collections.nCopies(20_000, HOST));
        assertThat(text(list)).endsWith(":11111|final|");
        byte[] sent = Enctype2.encrypt("HA6zkS", "12345678", list);
        assertThat(text(sent)).doesNotContain("11111");
        assertThat(Enctype2.decrypt("HA6zkS", sent)).contains(list);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "|gamename|a|gamever|2|location|0|validate|V|enctype|2|final||queryid|1.1||list|cmp|gamename|b|where||final|",
                "|gamename|a|enctype|2|validate|V|final||queryid|1.1|list|cmp|gamename|b|gamever|1.05|final|",
                "|gamename|a|enctype|2|validate|V\0|final|list|cmp|gamename|b|final|",
                "|basic|gamename|a|validate|V|enctype|2|final||list|cmp|gamename|b|final|",
                "|basic||gamename|a|validate|V|enctype|2|final||list|CMP|gamename|b|final||queryid|2.1",
                "|gamename|a|validate|V|enctype|2|final|\r\n|list|cmp|gamename|b\r\n",
                "|gamename|a|gamever|20603020|enctype|2|validate|V|final||list|cmp|gamename|b",
                "|gamename|a|enctype|2|validate|V|list|cmp|gamename|b|where||queryid|1.1|final|\0"
            })
    void gamesFrameTheSameRequestInManyWays(String sent) {
        assertThat(ListRequestV1.parse(sent.replace('|', '\\')))
                .contains(new ListRequestV1("a", "V", "2", "cmp", "b", ""));
    }

    @Test
    void aRequestWithoutAGameIsForTheBrowsersOwnAndAFilterKeepsItsBackslashes() {
        assertThat(ListRequestV1.parse("\\gamename\\a\\final\\\\list\\\\where\\hostname like '/\\/\\'\\final\\"))
                .contains(new ListRequestV1("a", "", "0", "", "a", "hostname like '/\\/\\'"));
    }

    @Property(seed = "5", tries = 100)
    void aTableFitsGameSpysBrowserWhateverHostsReport(
            @ForAll @IntRange(max = 40) int count,
            @ForAll @IntRange(max = 3000) int length,
            @ForAll @IntRange(max = 80) int nameLength) {
        Map<String, String> keys = new HashMap<>(Map.of("final", "", "IP", "x", "localip0", "10.0.0.1", "a\\b", ""));
        IntStream.range(0, count).forEach(i -> keys.put("k".repeat(nameLength) + i, "\\\0v".repeat(length)));
        String table = text(TablesV1.servers(List.of(new ListEntry(HOST, null, true, false, keys))));

        List<String> cells = Arrays.asList(table.split("\\|", -1));
        int fields = Integer.parseInt(cells.get(2));
        assertThat(fields).isBetween(7, 20);
        assertThat(cells).hasSize(3 + 2 * fields + 2);
        assertThat(cells.subList(3, 3 + fields)).allMatch(name -> name.length() < 64);
        assertThat(cells.get(3 + fields)).isEqualTo("192.168.100.101:11111");
        assertThat(String.join("|", cells.subList(3 + fields, cells.size()))).hasSizeLessThan(2047);
        assertThat(table).containsOnlyOnce("|final|").doesNotContain("\0", "10.0.0.1");
    }

    private static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1).replace('\\', '|');
    }
}
