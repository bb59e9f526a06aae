package dev.rejoin.wire;

import static dev.rejoin.fuzz.Checks.decodesAndEncodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.heartbeat.HeartbeatCodec;
import dev.rejoin.wire.heartbeat.HeartbeatPacket;
import dev.rejoin.wire.quake.MasterMessage;
import dev.rejoin.wire.quake.MasterReplies;
import dev.rejoin.wire.quake.QuakePing;
import dev.rejoin.wire.quake.ServerStatus;
import dev.rejoin.wire.quake.StatusCodec;
import dev.rejoin.wire.stun.StunCodec;
import dev.rejoin.wire.stun.StunMessage;
import dev.rejoin.wire.stun.TransactionId;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** STUN, Rejoin's heartbeats, NAT negotiation and QuakeWorld. */
public final class DatagramFuzz {
    public static final InetSocketAddress HOST = new InetSocketAddress("192.0.2.7", 6500);
    private static final InetSocketAddress HOST_V6 = new InetSocketAddress("2001:db8::7", 6500);
    private static final String KEY = "k".repeat(64);
    private static final int SIGNATURE_BYTES = 32;

    /** An IPv6 address in an answer, or an error's text. */
    private static final int STUN_GROWTH = 40;

    private DatagramFuzz() {}

    static List<Target> targets() {
        TransactionId id = new TransactionId(1, 2);
        byte[][] stun = Stream.of(
                        new StunMessage.BindingRequest(id),
                        new StunMessage.BindingRequest(id, List.of(3, 0x24)),
                        new StunMessage.BindingSuccess(id, HOST),
                        new StunMessage.BindingSuccess(id, HOST_V6),
                        new StunMessage.BindingError(id, 420, "Unknown", List.of(3)))
                .map(StunCodec::encode)
                .toArray(byte[][]::new);
        NatMessage.Origin origin = new NatMessage.Origin(1, 0, true, HOST);
        return List.of(
                Target.of("stun", DatagramFuzz::stun, stun),
                Target.of(
                        "heartbeat",
                        DatagramFuzz::heartbeat,
                        HeartbeatCodec.encode(
                                new HeartbeatPacket("a".repeat(32), 1, "", Map.of(), null, List.of()), KEY),
                        HeartbeatCodec.encode(
                                new HeartbeatPacket(
                                        "b".repeat(32),
                                        2,
                                        "dm4",
                                        Map.of("fraglimit", "30"),
                                        List.of(new HeartbeatPacket.Player(7, 3, "Zoë")),
                                        List.of(new HeartbeatPacket.Frag(7, 8))),
                                KEY)),
                Target.of(
                        "natneg",
                        DatagramFuzz::natneg,
                        Stream.of(
                                        new NatMessage.Init(3, 9, origin, "gmtest"),
                                        new NatMessage.Connect(3, 9, HOST, 0),
                                        new NatMessage.Report(3, 9, 1, true),
                                        new NatMessage.AddressCheck(3, 1, 1),
                                        new NatMessage.ReachTest(4, 1, 2))
                                .map(NatMessage::encode)
                                .toArray(byte[][]::new)),
                Target.of(
                        "quake-master",
                        DatagramFuzz::quakeMaster,
                        MasterMessage.HEARTBEAT.encode(),
                        MasterMessage.LIST_REQUEST.encode(),
                        MasterReplies.encodeList(List.of(HOST, HOST)),
                        new byte[] {'l'}),
                Target.of(
                        "quake-status",
                        sample -> quakeStatus(sample.bytes()),
                        StatusCodec.encode(new ServerStatus(
                                Map.of("hostname", "Arena"),
                                List.of(
                                        new ServerStatus.Client(1, 20, 5, 13, "ann", "base", 4, 4, "red", false),
                                        new ServerStatus.Client(2, 0, 5, 25, "bob", "", 0, 0, "", true))))));
    }

    private static boolean stun(Sample sample) {
        boolean asItCame = stun(sample.bytes());
        return stun(withLengthAndFingerprint(sample.bytes())) || asItCame;
    }

    private static boolean stun(byte[] datagram) {
        Optional<StunMessage> message = StunCodec.decode(ByteBuffer.wrap(datagram));
        message.ifPresent(read -> {
            byte[] again = StunCodec.encode(read);
            if (again.length <= StunCodec.MAX_DATAGRAM_BYTES) {
                assertThat(StunCodec.decode(ByteBuffer.wrap(again))).contains(read);
            }
            if (read instanceof StunMessage.BindingRequest request) {
                assertThat(StunCodec.encode(request.answer(HOST_V6)).length)
                        .isLessThanOrEqualTo(datagram.length + STUN_GROWTH);
            }
        });
        return message.isPresent();
    }

    /** No mutation would keep these two right. */
    private static byte[] withLengthAndFingerprint(byte[] datagram) {
        int size = datagram.length / 4 * 4;
        if (size < 28) {
            return datagram;
        }
        ByteBuffer mended = ByteBuffer.wrap(Arrays.copyOf(datagram, size)).putShort(2, (short) (size - 20));
        CRC32 crc = new CRC32();
        crc.update(mended.slice(0, size - 8));
        return mended.putInt(size - 8, 0x80280004)
                .putInt(size - 4, (int) crc.getValue() ^ 0x5354554e)
                .array();
    }

    /** The decoder does not look at the signature, so every body reaches it. */
    private static boolean heartbeat(Sample sample) {
        byte[] bytes = sample.bytes();
        boolean signed = HeartbeatCodec.isSignedWith(bytes, KEY);
        if (bytes.length > HeartbeatCodec.MAX_BYTES) {
            return HeartbeatCodec.decode(bytes).isPresent();
        }
        Optional<HeartbeatPacket> packet =
                decodesAndEncodes(bytes, HeartbeatCodec::decode, read -> HeartbeatCodec.encode(read, KEY));
        packet.ifPresent(read -> {
            byte[] again = HeartbeatCodec.encode(read, KEY);
            assertThat(signed).isEqualTo(Arrays.equals(again, bytes));
            assertThat(HeartbeatCodec.isSignedWith(again, KEY)).isTrue();
            again[Math.floorMod(Arrays.hashCode(bytes), again.length - SIGNATURE_BYTES)] ^= 1;
            assertThat(HeartbeatCodec.isSignedWith(again, KEY)).isFalse();
        });
        return packet.isPresent();
    }

    private static boolean natneg(Sample sample) {
        Optional<NatMessage> message = decodesAndEncodes(sample.bytes(), NatMessage::decode, NatMessage::encode);
        message.flatMap(DatagramFuzz::replyTo)
                .ifPresent(reply -> assertThat(reply.encode().length)
                        .as("a forged sender's gain")
                        .isLessThanOrEqualTo(sample.length()));
        return message.isPresent();
    }

    private static Optional<? extends NatMessage> replyTo(NatMessage message) {
        if (message instanceof NatMessage.Init init) {
            return Optional.of(init.ack());
        }
        if (message instanceof NatMessage.PreInit preInit) {
            return Optional.of(preInit.ready());
        }
        if (message instanceof NatMessage.Report report) {
            return Optional.of(new NatMessage.ReportAck(report.version(), report.cookie(), report.index()));
        }
        if (message instanceof NatMessage.ReachTest test) {
            return Optional.of(new NatMessage.ReachReply(test.version(), test.cookie(), test.portType()));
        }
        return message instanceof NatMessage.AddressCheck check ? check.reply(HOST) : Optional.empty();
    }

    private static boolean quakeMaster(Sample sample) {
        byte[] bytes = sample.bytes();
        Optional<List<InetSocketAddress>> list = MasterReplies.decodeList(bytes);
        list.filter(servers -> servers.size() <= MasterReplies.MAX_SERVERS)
                .ifPresent(
                        servers -> assertThat(MasterReplies.encodeList(servers)).isEqualTo(bytes));
        long kinds = Stream.of(
                        list.isPresent(),
                        QuakePing.isReply(bytes),
                        StatusCodec.isRequest(bytes),
                        StatusCodec.isReply(bytes),
                        decodesAndEncodes(bytes, MasterMessage::decode, MasterMessage::encode)
                                .isPresent())
                .filter(is -> is)
                .count();
        assertThat(kinds).as("the kinds of message that it is").isLessThan(2);
        return kinds == 1;
    }

    private static boolean quakeStatus(byte[] bytes) {
        Optional<ServerStatus> status = StatusCodec.decode(bytes);
        status.map(StatusCodec::encode)
                .filter(StatusCodec::isReply)
                .ifPresent(again -> assertThat(StatusCodec.decode(again)).isEqualTo(status));
        return status.isPresent();
    }
}
