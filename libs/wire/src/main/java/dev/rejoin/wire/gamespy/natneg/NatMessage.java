package dev.rejoin.wire.gamespy.natneg;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A datagram of NAT negotiation, in any direction. Each starts with a magic, the version, its type and the cookie. */
public sealed interface NatMessage {
    /** A report has 73 bytes, and an init 21 and a gamename. */
    int MAX_BYTES = 512;

    /** A reply repeats its request's. */
    int version();

    int cookie();

    byte[] encode();

    /**
     * What an init says of its sender, and its ack repeats.
     *
     * @param portType 0 from the game's socket to server 1; 1, 2 and 3 from a second socket to those servers
     * @param index which of the two sides it is
     * @param local its port is 0 in port types 0 and 1
     */
    record Origin(int portType, int index, boolean usesGameSocket, InetSocketAddress local) {
        private ByteWriter write(ByteWriter out) {
            return out.u8(portType).u8(index).u8(usesGameSocket ? 1 : 0).address(local);
        }

        private static Origin read(ByteReader in) {
            return new Origin(in.u8(), in.u8(), in.u8() != 0, in.address());
        }
    }

    /** @param gamename empty from games older than November 2003 */
    record Init(int version, int cookie, Origin origin, String gamename) implements NatMessage {
        /** All that this sender will send, and so all that a server may wait for. */
        public List<Integer> portTypes() {
            return IntStream.rangeClosed(origin.usesGameSocket() ? 0 : 1, version < 3 ? 2 : 3)
                    .boxed()
                    .toList();
        }

        public InitAck ack() {
            return new InitAck(version, cookie, origin);
        }

        @Override
        public byte[] encode() {
            ByteWriter out = origin.write(start(this, 0));
            return (gamename.isEmpty() ? out : out.string(gamename)).toBytes();
        }
    }

    record InitAck(int version, int cookie, Origin origin) implements NatMessage {
        @Override
        public byte[] encode() {
            return origin.write(start(this, 1)).toBytes();
        }
    }

    /** Version 4 may send this first, to wait in a queue for the other side. The state that it sends is uninitialised. */
    record PreInit(int version, int cookie, int index, int clientId) implements NatMessage {
        /** There is no queue: inits wait for their partner anyway. */
        public PreInitAck ready() {
            return new PreInitAck(version, cookie, index, PreInitAck.READY, clientId);
        }

        @Override
        public byte[] encode() {
            return start(this, 15).u8(index).u8(0).i32(clientId).toBytes();
        }
    }

    record PreInitAck(int version, int cookie, int index, int state, int clientId) implements NatMessage {
        public static final int READY = 2;

        @Override
        public byte[] encode() {
            return start(this, 16).u8(index).u8(state).i32(clientId).toBytes();
        }
    }

    record Connect(int version, int cookie, InetSocketAddress partner, int result) implements NatMessage {
        public static final int GO = 0;
        public static final int NO_PARTNER = 1;
        public static final int INITS_TIMED_OUT = 2;

        public static Connect failure(int version, int cookie, int result) {
            return new Connect(version, cookie, new InetSocketAddress(ByteReader.ipOf(0), 0), result);
        }

        @Override
        public byte[] encode() {
            return start(this, 5).address(partner).u8(0).u8(result).toBytes();
        }
    }

    /** The SDK leaves most of its body uninitialised, so its sender's address says whose it is. */
    record ConnectAck(int version, int cookie) implements NatMessage {
        @Override
        public byte[] encode() {
            return padded(start(this, 6), 21);
        }
    }

    /** From one side to the other. */
    record Ping(int version, int cookie, InetSocketAddress partner, boolean heardYou, boolean finished)
            implements NatMessage {
        @Override
        public byte[] encode() {
            return start(this, 7)
                    .address(partner)
                    .u8(heardYou ? 1 : 0)
                    .u8(finished ? 1 : 0)
                    .toBytes();
        }
    }

    record Report(int version, int cookie, int index, boolean connected) implements NatMessage {
        @Override
        public byte[] encode() {
            return padded(start(this, 13).u8(0).u8(index).u8(connected ? 1 : 0), 73);
        }
    }

    record ReportAck(int version, int cookie, int index) implements NatMessage {
        @Override
        public byte[] encode() {
            return padded(start(this, 14).u8(0).u8(index), 21);
        }
    }

    record AddressCheck(int version, int cookie, int portType) implements NatMessage {
        /** Empty for a cookie above 3: the SDK takes it for an index into four entries, unchecked. */
        public Optional<AddressReply> reply(InetSocketAddress seenAs) {
            return cookie >= 0 && cookie <= 3
                    ? Optional.of(new AddressReply(version, cookie, portType, seenAs))
                    : Optional.empty();
        }

        @Override
        public byte[] encode() {
            return padded(start(this, 10).u8(portType), 73);
        }
    }

    record AddressReply(int version, int cookie, int portType, InetSocketAddress seenAs) implements NatMessage {
        @Override
        public byte[] encode() {
            return new Origin(portType, 0, false, seenAs).write(start(this, 11)).toBytes();
        }
    }

    /** Asks for a reply from the place that its port type names. */
    record ReachTest(int version, int cookie, int portType) implements NatMessage {
        public static final int SAME_SOCKET = 1;
        public static final int OTHER_IP = 2;
        public static final int OTHER_PORT = 3;

        @Override
        public byte[] encode() {
            return padded(start(this, 12).u8(portType), 73);
        }
    }

    record ReachReply(int version, int cookie, int portType) implements NatMessage {
        @Override
        public byte[] encode() {
            return padded(start(this, 2).u8(portType), 21);
        }
    }

    /** A request that is shorter than its reply is junk, as is anything of an unknown version or type. */
    static Optional<NatMessage> decode(byte[] bytes) {
        return ByteReader.parse(
                bytes,
                in -> in.i32() == 0xfdfc1e66 && in.u16() == 0x6ab2 ? read(in.u8(), in.u8(), in.i32(), in) : null);
    }

    private static @Nullable NatMessage read(int version, int type, int cookie, ByteReader in) {
        if (version < 1 || version > 4) {
            return null;
        }
        return switch (type) {
            case 0 -> {
                Origin origin = Origin.read(in);
                if (origin.portType() > 3 || origin.index() > 1) {
                    yield null;
                }
                yield new Init(version, cookie, origin, in.rest().split("\0", -1)[0]);
            }
            case 1 -> new InitAck(version, cookie, Origin.read(in));
            case 2 -> new ReachReply(version, cookie, Origin.read(in).portType());
            case 5 -> new Connect(version, cookie, in.address(), in.u16() & 0xff);
            case 6 -> new ConnectAck(version, cookie);
            case 7 -> new Ping(version, cookie, in.address(), in.u8() != 0, in.u8() != 0);
            case 10 -> new AddressCheck(version, cookie, Origin.read(in).portType());
            case 11 -> {
                Origin origin = Origin.read(in);
                yield new AddressReply(version, cookie, origin.portType(), origin.local());
            }
            case 12 -> new ReachTest(version, cookie, Origin.read(in).portType());
            case 13 -> {
                String body = in.text(9);
                yield new Report(version, cookie, body.charAt(1), body.charAt(2) != 0);
            }
            case 14 -> new ReportAck(version, cookie, Origin.read(in).index());
            case 15 -> new PreInit(version, cookie, in.u16() >> 8, in.i32());
            case 16 -> new PreInitAck(version, cookie, in.u8(), in.u8(), in.i32());
            default -> null;
        };
    }

    private static ByteWriter start(NatMessage message, int type) {
        return new ByteWriter()
                .i32(0xfdfc1e66)
                .u16(0x6ab2)
                .u8(message.version())
                .u8(type)
                .i32(message.cookie());
    }

    /** A game ignores a reply of under 21 bytes, other than a connect or the ack of a pre-init. */
    private static byte[] padded(ByteWriter out, int length) {
        return Arrays.copyOf(out.toBytes(), length);
    }
}
