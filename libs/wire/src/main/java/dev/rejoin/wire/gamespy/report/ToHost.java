package dev.rejoin.wire.gamespy.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What the master sends to a game. */
public sealed interface ToHost {
    record Availability(int status) implements ToHost {
        public static final int AVAILABLE = 0;
        public static final int RETIRED = 1;
        public static final int DOWN_FOR_NOW = 2;

        @Override
        public byte[] encode() {
            return start(9, status).toBytes();
        }
    }

    record Challenge(int instance, String text) implements ToHost {
        /** Six letters, no options, and the address that the host is to take for its public one. */
        public static Challenge of(int instance, String letters, InetSocketAddress seenAs) {
            return new Challenge(
                    instance,
                    letters + "00"
                            + HexFormat.of()
                                    .withUpperCase()
                                    .formatHex(new ByteWriter().address(seenAs).toBytes()));
        }

        @Override
        public byte[] encode() {
            return start(1, instance).string(text).toBytes();
        }
    }

    record Registered(int instance) implements ToHost {
        @Override
        public byte[] encode() {
            return start(10, instance).toBytes();
        }
    }
    /** The game shows or logs the text. */
    record Failure(int instance, int code, String text) implements ToHost {
        /** The SDK's own socket reads 255 bytes, and the text must end within them. */
        private static final int MAX_TEXT = 246;

        @Override
        public byte[] encode() {
            return start(4, instance)
                    .u8(code)
                    .string(text.substring(0, Math.min(text.length(), MAX_TEXT)))
                    .toBytes();
        }
    }
    /** From a browser. A host acks each copy, and ignores an id that is among its last ten. */
    record Message(int instance, int id, String payload) implements ToHost {
        private static final String NAT_MAGIC = "\u00fd\u00fc\u001efj\u00b2";
        /** The payload with which a joiner asks a host to negotiate. */
        public static String natRequest(int cookie) {
            return NAT_MAGIC + new String(new ByteWriter().i32(cookie).toBytes(), ISO_8859_1);
        }
        /** The cookie, if the payload is a {@link #natRequest}. */
        public static OptionalInt natCookie(String payload) {
            return payload.startsWith(NAT_MAGIC) && payload.length() >= NAT_MAGIC.length() + Integer.BYTES
                    ? OptionalInt.of(
                            ByteBuffer.wrap(payload.getBytes(ISO_8859_1)).getInt(NAT_MAGIC.length()))
                    : OptionalInt.empty();
        }

        @Override
        public byte[] encode() {
            return start(6, instance).i32(id).text(payload).toBytes();
        }
    }
    /** To a host of version 1: a challenge or a request for its status. */
    record Version1(BackslashPairs pairs) implements ToHost {
        @Override
        public byte[] encode() {
            return pairs.encode();
        }
    }

    byte[] encode();

    static Optional<ToHost> decode(byte[] bytes) {
        if (bytes.length > 0 && bytes[0] == '\\') {
            return Optional.of(new Version1(BackslashPairs.decode(bytes)));
        }
        return ByteReader.parse(bytes, in -> in.u16() == 0xfefd ? read(in.u8(), in.i32(), in) : null);
    }

    private static @Nullable ToHost read(int type, int instance, ByteReader in) {
        return switch (type) {
            case 1 -> new Challenge(instance, in.string());
            case 4 -> new Failure(instance, in.u8(), in.string());
            case 6 -> new Message(instance, in.i32(), in.rest());
            case 9 -> new Availability(instance);
            case 10 -> new Registered(instance);
            default -> null;
        };
    }

    private static ByteWriter start(int type, int instance) {
        return new ByteWriter().u16(0xfefd).u8(type).i32(instance);
    }
}
