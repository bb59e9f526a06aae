package dev.rejoin.wire.stun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.wire.stun.StunMessage.BindingError;
import dev.rejoin.wire.stun.StunMessage.BindingRequest;
import dev.rejoin.wire.stun.StunMessage.BindingSuccess;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StunCodecTest {

    private static final String COOKIE_AND_ID = "2112a442 b7e7a701 bc34d686 fa87dfae";
    private static final TransactionId ID = new TransactionId(0xb7e7a701, 0xbc34d686fa87dfaeL);
    private static final InetSocketAddress IPV4 = new InetSocketAddress("192.0.2.1", 32853);
    private static final InetSocketAddress IPV6 = new InetSocketAddress("2001:db8:1234:5678:11:2233:4455:6677", 32853);

    // The four samples of RFC 5769, sections 2.1 to 2.4. An @ stands for the cookie and transaction id.
    private static final String ICE_REQUEST = """
            00010058 @ 80220010 5354554e 20746573 7420636c 69656e74 00240004 6e0001ff
            80290008 932ff9b1 51263b36 00060009 6576746a 3a683676 59202020
            00080014 9aeaa70c bfd8cb56 781ef2b5 b2d3f249 c1b571a2 80280004 e57a3bcf""";
    private static final String IPV4_RESPONSE = """
            0101003c @ 8022000b 74657374 20766563 746f7220 00200008 0001a147 e112a643
            00080014 2b91f599 fd9e90c3 8c7489f9 2af9ba53 f06be7d7 80280004 c07d4c96""";
    private static final String IPV6_RESPONSE = """
            01010048 @ 8022000b 74657374 20766563 746f7220
            00200014 0002a147 0113a9fa a5d3f179 bc25f4b5 bed2b9d9
            00080014 a382954e 4be67bf1 1784c97c 8292c275 bfe3ed41 80280004 c8fb0b4c""";
    private static final String LONG_TERM_REQUEST = """
            00010060 2112a442 78ad3433 c6ad72c0 29da412e 00060012 e3839ee3 8388e383 aae38383 e382afe3 82b90000
            0015001c 662f2f34 39396b39 35346436 4f4c3334 6f4c3946 53547679 36347341
            0014000b 6578616d 706c652e 6f726700 00080014 f6702465 6dd64a3e 02b8e071 2e85c9a2 8ca89666""";

    @Test
    void readsTheSampleResponses() {
        assertThat(decode(IPV4_RESPONSE)).contains(new BindingSuccess(ID, IPV4));
        assertThat(decode(IPV6_RESPONSE)).contains(new BindingSuccess(ID, IPV6));
    }

    @Test
    void ignoresTheCredentialsInTheSampleRequest() {
        assertThat(decode(LONG_TERM_REQUEST))
                .contains(new BindingRequest(new TransactionId(0x78ad3433, 0xc6ad72c029da412eL)));
    }

    @Test
    void answersWithTheAddressBytesOfTheSamples() {
        BindingRequest request = (BindingRequest) decode("00010000 @").orElseThrow();

        assertThat(StunCodec.encode(request.answer(IPV4)))
                .startsWith(bytes("01010014 @ 00200008 0001a147 e112a643 80280004"));
        assertThat(StunCodec.encode(request.answer(IPV6)))
                .startsWith(bytes("01010020 @ 00200014 0002a147 0113a9fa a5d3f179 bc25f4b5 bed2b9d9 80280004"));
    }

    @Test
    void refusesIcesPriorityAttributeWith420() {
        StunMessage answer = ((BindingRequest) decode(ICE_REQUEST).orElseThrow()).answer(IPV4);

        assertThat(answer).isEqualTo(new BindingError(ID, 420, "Unknown Attribute", List.of(0x0024)));
        assertThat(StunCodec.encode(answer)).startsWith(bytes("""
                0111002c @ 00090015 00000414 556e6b6e 6f776e20 41747472 69627574 65000000
                000a0002 00240000 80280004"""));
    }

    @Test
    void namesARepeatedUnknownAttributeOnce() {
        assertThat(decode("0001000c @ 00030000 7fff0000 00030000"))
                .contains(new BindingRequest(ID, List.of(0x0003, 0x7fff)));
    }

    @Test
    void ignoresWhatFollowsMessageIntegrity() {
        assertThat(decode("0001001c @ 00080014" + "00".repeat(20) + "00030000")).contains(new BindingRequest(ID));
    }

    @Test
    void readsTheRemainingBytesOfAnyBufferAndLeavesItAlone() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(200).order(ByteOrder.LITTLE_ENDIAN);
        buffer.position(7).put(bytes(IPV4_RESPONSE)).flip().position(7);

        assertThat(StunCodec.decode(buffer)).contains(new BindingSuccess(ID, IPV4));
        assertThat(buffer.position()).isEqualTo(7);
    }

    @Test
    void dropsADatagramPastTheLimit() {
        assertThat(decode("000105c8 @ 802205c4" + "00".repeat(1476))).contains(new BindingRequest(ID));
        assertThat(decode("000105cc @ 802205c8" + "00".repeat(1480))).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            an empty datagram                   | ''
            half a header                       | 00010000 2112a442
            no magic cookie                     | 00010000 00000000 b7e7a701 bc34d686 fa87dfae
            leading bits set                    | c0010000 @
            an indication                       | 00110000 @
            another method                      | 00030000 @
            a length past the end               | 00010004 @
            bytes after the message             | 00010000 @ 00000000
            a length that is no multiple of 4   | 00010002 @ 8022
            an attribute past the end           | 00010008 @ 80220005 61626364
            the longest attribute length        | 00010004 @ 8022ffff
            a wrong fingerprint                 | 00010008 @ 80280004 00000000
            an empty fingerprint                | 00010004 @ 80280000
            a success without an address        | 01010000 @
            an empty address                    | 01010004 @ 00200000
            an unknown address family           | 0101000c @ 00200008 0003a147 e112a643
            IPv6 in four bytes                  | 0101000c @ 00200008 0002a147 e112a643
            a success not understood in full    | 01010010 @ 00200008 0001a147 e112a643 7fff0000
            an error without a code             | 01110000 @
            an error code cut short             | 01110008 @ 00090002 00000000
            error class 2                       | 01110008 @ 00090004 00000200
            error class 7                       | 01110008 @ 00090004 00000700
            error number 100                    | 01110008 @ 00090004 00000664
            """)
    void junkDecodesToNothing(String kind, String hex) {
        assertThat(decode(hex)).as(kind).isEmpty();
    }

    private static Optional<StunMessage> decode(String hex) {
        return StunCodec.decode(ByteBuffer.wrap(bytes(hex)));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace("@", COOKIE_AND_ID).replaceAll("\\s", ""));
    }
}
