package dev.rejoin.wire.gamespy.report;

import dev.rejoin.wire.gamespy.ByteReader;
import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.Pairs;
import java.nio.BufferUnderflowException;
import java.util.Optional;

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
    record Version1(Pairs pairs) implements FromHost {
        @Override
        public byte[] encode() {
            return pairs.encode();
        }
    }

    byte[] encode();

    static Optional<FromHost> decode(byte[] bytes) {
        ByteReader in = ByteReader.of(bytes);
        try {
            int type = in.u8();
            if (type == '\\') {
                return Optional.of(new Version1(Pairs.decode(bytes)));
            }
            int instance = in.i32();
            return switch (type) {
                case 1 -> Optional.of(new Response(instance, in.string()));
                case 3 -> Optional.of(new Heartbeat(instance, HostReport.read(in)));
                case 7 -> Optional.of(new Ack(instance, in.i32()));
                case 8 -> Optional.of(new Keepalive(instance));
                case 9 -> Optional.of(new AvailabilityCheck(in.string()));
                default -> Optional.empty();
            };
        } catch (BufferUnderflowException tooShort) {
            return Optional.empty();
        }
    }

    private static ByteWriter start(int type, int instance) {
        return new ByteWriter().u8(type).i32(instance);
    }
}
