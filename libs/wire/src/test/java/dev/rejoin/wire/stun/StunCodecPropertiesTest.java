package dev.rejoin.wire.stun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.wire.stun.StunMessage.BindingError;
import dev.rejoin.wire.stun.StunMessage.BindingRequest;
import dev.rejoin.wire.stun.StunMessage.BindingSuccess;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class StunCodecPropertiesTest {

    @Property(seed = "8489")
    void everyMessageSurvivesARoundTrip(@ForAll("messages") StunMessage message) {
        assertThat(StunCodec.decode(ByteBuffer.wrap(StunCodec.encode(message)))).contains(message);
    }

    @Property(seed = "8489")
    void noPrefixOfAMessageDecodes(@ForAll("messages") StunMessage message) {
        byte[] datagram = StunCodec.encode(message);
        for (int length = 0; length < datagram.length; length++) {
            assertThat(StunCodec.decode(ByteBuffer.wrap(datagram, 0, length))).isEmpty();
        }
    }

    @Property(seed = "8489")
    void theFingerprintCatchesAFlippedBit(
            @ForAll("messages") StunMessage message, @ForAll @IntRange(min = 64, max = 159) int bitOfTheId) {
        byte[] datagram = StunCodec.encode(message);
        datagram[bitOfTheId / 8] ^= (byte) (1 << (bitOfTheId % 8));

        assertThat(StunCodec.decode(ByteBuffer.wrap(datagram))).isEmpty();
    }

    /** The fingerprint is cut off and the header kept right, so that the damage reaches the attribute readers. */
    @Property(seed = "8489")
    void damagedAttributesDecodeToNothingOrToASoundMessage(
            @ForAll("messages") StunMessage message, @ForAll @IntRange(max = 40) int where, @ForAll byte damage) {
        byte[] whole = StunCodec.encode(message);
        ByteBuffer datagram = ByteBuffer.wrap(Arrays.copyOf(whole, whole.length - 8));
        int attributeBytes = datagram.remaining() - 20;
        datagram.putShort(2, (short) attributeBytes);
        if (attributeBytes > 0) {
            datagram.put(20 + where % attributeBytes, damage);
        }

        StunCodec.decode(datagram).ifPresent(this::everyMessageSurvivesARoundTrip);
    }

    @Provide
    Arbitrary<StunMessage> messages() {
        Arbitrary<TransactionId> ids =
                Combinators.combine(Arbitraries.integers(), Arbitraries.longs()).as(TransactionId::new);
        Arbitrary<List<Integer>> unknown = Arbitraries.integers()
                .between(0x0021, 0x7fff)
                .list()
                .uniqueElements()
                .ofMaxSize(5);
        Arbitrary<byte[]> ips = Arbitraries.of(4, 16)
                .flatMap(size -> Arbitraries.bytes().array(byte[].class).ofSize(size));
        Arbitrary<InetSocketAddress> addresses = Combinators.combine(
                        ips, Arbitraries.integers().between(0, 65535))
                .as(StunCodecPropertiesTest::address);
        return Arbitraries.oneOf(
                Combinators.combine(ids, unknown).as(BindingRequest::new),
                Combinators.combine(ids, addresses).as(BindingSuccess::new),
                Combinators.combine(
                                ids,
                                Arbitraries.integers().between(300, 699),
                                Arbitraries.strings().ofMaxLength(20),
                                unknown)
                        .as(BindingError::new));
    }

    private static InetSocketAddress address(byte[] ip, int port) {
        try {
            return new InetSocketAddress(InetAddress.getByAddress(ip), port);
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }
}
