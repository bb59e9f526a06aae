package dev.rejoin.wire.gamespy.natneg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.natneg.NatMessage.AddressCheck;
import dev.rejoin.wire.gamespy.natneg.NatMessage.AddressReply;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Connect;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ConnectAck;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Init;
import dev.rejoin.wire.gamespy.natneg.NatMessage.InitAck;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Origin;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Ping;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ReachReply;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ReachTest;
import dev.rejoin.wire.gamespy.natneg.NatMessage.Report;
import dev.rejoin.wire.gamespy.natneg.NatMessage.ReportAck;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NatMessageTest {
    private static final int COOKIE = 0xcc3a27da;
    private static final InetSocketAddress ADDRESS = new InetSocketAddress(ByteReader.ipOf(0xc0000207), 0x1234);

    /** These bytes were sent by programs built on the SDK. */
    @Test
    void theSdksDatagramsAreRead() {
        Init init = (Init) read("0400cc3a27da02000100000000aa31676d7465737400");
        assertThat(init)
                .isEqualTo(new Init(
                        4,
                        COOKIE,
                        new Origin(2, 0, true, new InetSocketAddress(ByteReader.ipOf(0), 0xaa31)),
                        "gmtest"));
        assertThat(hex(init.ack())).isEqualTo("0401cc3a27da02000100000000aa31");
        assertThat(read("040c0000030903" + "00".repeat(60))).isEqualTo(new ReachTest(4, 777, 3));
        assertThat(read("040a0000000102" + "00".repeat(60))).isEqualTo(new AddressCheck(4, 1, 2));
        assertThat(read("0406cc3a27da000000004141414141")).isEqualTo(new ConnectAck(4, COOKIE));
        assertThat(read("040dcc3a27da0000010600000000000000676d74657374" + "00".repeat(44)))
                .isEqualTo(new Report(4, COOKIE, 0, true));
    }

    /** Pokemon Black's, whose state is uninitialised. */
    @Test
    void aPreInitIsToldToGoOn() {
        NatMessage.PreInit preInit = (NatMessage.PreInit) read("040fb5e0952a002438b2b35e");
        assertThat(hex(preInit.ready())).isEqualTo("0410b5e0952a000238b2b35e");
        assertThat(NatMessage.decode(preInit.ready().encode())).contains(preInit.ready());
    }

    @Test
    void aWiisDatagramsAreRead() {
        assertThat(((Init) read("03003df100710000010a0001e200006d6172696f6b61727477696900")).gamename())
                .isEqualTo("mariokartwii");
        assertThat(read("03063df100719000cda08000000090")).isEqualTo(new ConnectAck(3, 0x3df10071));
        assertThat(read("030d3df1007100000100000006000000006d6172696f6b617274776969" + "00".repeat(38)))
                .isEqualTo(new Report(3, 0x3df10071, 0, true));
    }

    @Test
    void repliesHaveTheLengthsThatAGameInsistsOn() {
        assertThat(hex(new Connect(2, COOKIE, ADDRESS, Connect.NO_PARTNER))).isEqualTo("0205cc3a27dac000020712340001");
        assertThat(hex(new AddressReply(3, 1, 2, ADDRESS))).isEqualTo("030b00000001020000c00002071234");
        assertThat(new ReportAck(4, COOKIE, 1).encode()).hasSize(21);
        assertThat(new ReachReply(4, COOKIE, 1).encode()).hasSize(21);
    }

    @Property(seed = "1", tries = 200)
    void whatIsWrittenIsReadBack(
            @ForAll @IntRange(min = 1, max = 4) int version,
            @ForAll int cookie,
            @ForAll @IntRange(max = 3) int type,
            @ForAll boolean flag) {
        Origin origin = new Origin(type, flag ? 1 : 0, !flag, ADDRESS);
        for (NatMessage message : List.of(
                new Init(version, cookie, origin, flag ? "gmtest" : ""),
                new InitAck(version, cookie, origin),
                new Connect(version, cookie, ADDRESS, type),
                new ConnectAck(version, cookie),
                new Ping(version, cookie, ADDRESS, flag, !flag),
                new Report(version, cookie, 1, flag),
                new ReportAck(version, cookie, 1),
                new AddressCheck(version, cookie, type),
                new AddressReply(version, cookie, type, ADDRESS),
                new ReachTest(version, cookie, type),
                new ReachReply(version, cookie, type))) {
            assertThat(NatMessage.decode(message.encode())).contains(message);
        }
    }

    @Property(seed = "2")
    void whatIsReadHasAKnownVersionAndRoomForItsReply(
            @ForAll @IntRange(max = 5) int version, @ForAll @IntRange(max = 17) int type, @ForAll byte[] rest) {
        byte[] bytes = new ByteWriter()
                .i32(0xfdfc1e66)
                .u16(0x6ab2)
                .u8(version)
                .u8(type)
                .bytes(rest)
                .toBytes();
        NatMessage.decode(bytes).ifPresent(message -> {
            assertThat(message.version()).isBetween(1, 4);
            assertThat(bytes.length)
                    .isGreaterThanOrEqualTo(type == 6 ? 12 : type >= 15 ? 18 : type == 5 || type == 7 ? 20 : 21);
        });
    }

    private static NatMessage read(String afterMagic) {
        return NatMessage.decode(HexFormat.of().parseHex("fdfc1e666ab2" + afterMagic))
                .orElseThrow();
    }

    private static String hex(NatMessage message) {
        return HexFormat.of().formatHex(message.encode()).replaceFirst("^fdfc1e666ab2", "");
    }
}
