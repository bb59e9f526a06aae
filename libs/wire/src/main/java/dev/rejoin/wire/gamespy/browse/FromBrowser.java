package dev.rejoin.wire.gamespy.browse;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a game sends to the master in version 2. It is never encrypted, and starts with its whole length in 16 bits. */
public sealed interface FromBrowser {
    /**
     * @param forGame whose servers are wanted
     * @param fromGame whose key encrypts the reply
     * @param challenge any 8 bytes
     * @param max counts only with the option {@link #LIMITED}
     */
    record Query(
            String forGame, String fromGame, String challenge, String filter, List<String> fields, int options, int max)
            implements FromBrowser {
        public static final int VALUES_FOR_ALL = 1;
        public static final int NO_LIST = 2;
        public static final int PUSH = 4;
        public static final int GROUPS = 32;
        public static final int LIMITED = 128;
        private static final int OTHER_SOURCE = 8;

        public static Query of(String gamename, String filter, List<String> fields, int options) {
            return new Query(gamename, gamename, "Rejoin!!", filter, fields, options, 0);
        }

        public boolean has(int option) {
            return (options & option) != 0;
        }

        @Override
        public byte[] encode() {
            ByteWriter out = new ByteWriter()
                    .u8(1)
                    .u8(3)
                    .i32(0)
                    .string(forGame)
                    .string(fromGame)
                    .text(challenge)
                    .string(filter)
                    .string(fields.stream().map(field -> "\\" + field).collect(Collectors.joining()))
                    .i32(options);
            if (has(OTHER_SOURCE)) {
                out.i32(0);
            }
            if (has(LIMITED)) {
                out.i32(Integer.reverseBytes(max));
            }
            return BrowseFrames.of(0, out);
        }

        private static Query read(ByteReader in) {
            // The versions of the protocol, of the encoding and of the game change nothing.
            in.u16();
            in.i32();
            String forGame = in.string();
            String fromGame = in.string();
            String challenge = in.text(8);
            String filter = in.string();
            List<String> fields = Arrays.stream(in.string().split("\\\\", -1))
                    .filter(field -> !field.isEmpty())
                    .toList();
            int options = in.i32();
            if ((options & OTHER_SOURCE) != 0) {
                in.i32();
            }
            int max = (options & LIMITED) != 0 ? Integer.reverseBytes(in.i32()) : 0;
            return new Query(forGame, fromGame, challenge, filter, fields, options, max);
        }
    }
    /** Asks for all keys of one server. */
    record Details(InetSocketAddress server) implements FromBrowser {
        @Override
        public byte[] encode() {
            return BrowseFrames.of(1, new ByteWriter().address(server));
        }
    }

    record Send(InetSocketAddress server, String payload) implements FromBrowser {
        @Override
        public byte[] encode() {
            return BrowseFrames.of(2, new ByteWriter().address(server).text(payload));
        }
    }
    /** The echo of the master's keepalive. To answer it would start an endless exchange. */
    record Keepalive() implements FromBrowser {
        @Override
        public byte[] encode() {
            return BrowseFrames.of(3, new ByteWriter());
        }
    }

    /** A map loop or a search for players, which the SDK has no public call for. */
    record Unsupported(int type) implements FromBrowser {
        @Override
        public byte[] encode() {
            return BrowseFrames.of(type, new ByteWriter());
        }
    }

    byte[] encode();
    /** Reads one whole message, its length included. */
    static Optional<FromBrowser> decode(byte[] frame) {
        return ByteReader.parse(frame, in -> in.u16() == frame.length ? read(in.u8(), in) : null);
    }

    private static @Nullable FromBrowser read(int type, ByteReader in) {
        return switch (type) {
            case 0 -> Query.read(in);
            case 1 -> new Details(in.address());
            case 2 -> new Send(in.address(), in.rest());
            case 3 -> new Keepalive();
            case 4, 5 -> new Unsupported(type);
            default -> null;
        };
    }
}
