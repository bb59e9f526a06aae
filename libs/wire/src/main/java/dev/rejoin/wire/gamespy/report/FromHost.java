package dev.rejoin.wire.gamespy.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a game sends to the master. {@code instance} is a number that a host picks when it starts, and replies repeat. */
public sealed interface FromHost {
    /** The SDK sends at most 1,400 bytes. The rest is room for games that raised that. */
    int MAX_BYTES = 4096;

    record AvailabilityCheck(String gamename) implements FromHost {
        @Override
        public byte[] encode() {
            return start(9, 0).string(gamename).toBytes();
        }
    }

    record Heartbeat(int instance, HostReport report) implements FromHost {
        @Override
        public byte[] encode() {
            return report.write(start(3, instance)).toBytes();
        }
    }
    /** @param text see {@link ChallengeResponse} */
    record Response(int instance, String text) implements FromHost {
        @Override
        public byte[] encode() {
            return start(1, instance).string(text).toBytes();
        }
    }

    record Keepalive(int instance) implements FromHost {
        @Override
        public byte[] encode() {
            return start(8, instance).toBytes();
        }
    }

    record Ack(int instance, int messageId) implements FromHost {
        @Override
        public byte[] encode() {
            return start(7, instance).i32(messageId).toBytes();
        }
    }
    /** Anything from a host of version 1: a heartbeat, a response or a part of its status. */
    record Version1(BackslashPairs pairs) implements FromHost {
        private static final Pattern TRAILER =
                Pattern.compile("(\\\\final\\\\)?\\\\queryid\\\\([0-9.]{1,24})\\\\?(\\\\final\\\\?)?\\z");

        /**
         * Hosts leave backslashes in names, and some put a spare one before {@code final}. Either would turn the
         * {@code queryid} and {@code final} at the end into values, so those are read from the end.
         */
        static Version1 read(byte[] bytes) {
            int length = bytes.length;
            while (length > 0 && (bytes[length - 1] == 0 || bytes[length - 1] == '\r' || bytes[length - 1] == '\n')) {
                length--;
            }
            String text = new String(bytes, 0, length, ISO_8859_1);
            Matcher trailer = TRAILER.matcher(text);
            if (!trailer.find()) {
                return new Version1(BackslashPairs.parse(text));
            }
            BackslashPairs pairs =
                    BackslashPairs.parse(text.substring(0, trailer.start())).with("queryid", trailer.group(2));
            return new Version1(trailer.group(1) == null && trailer.group(3) == null ? pairs : pairs.with("final", ""));
        }

        @Override
        public byte[] encode() {
            return pairs.encode();
        }
    }

    byte[] encode();

    static Optional<FromHost> decode(byte[] bytes) {
        if (bytes.length > 0 && bytes[0] == '\\') {
            return Optional.of(Version1.read(bytes));
        }
        return ByteReader.parse(bytes, in -> read(in.u8(), in.i32(), in));
    }

    private static @Nullable FromHost read(int type, int instance, ByteReader in) {
        return switch (type) {
            case 1 -> new Response(instance, in.rest().split("\0", 2)[0]);
            case 3 -> new Heartbeat(instance, HostReport.read(in));
            case 7 -> new Ack(instance, in.i32());
            case 8 -> new Keepalive(instance);
            case 9 -> new AvailabilityCheck(in.string());
            default -> null;
        };
    }

    private static ByteWriter start(int type, int instance) {
        return new ByteWriter().u8(type).i32(instance);
    }
}
