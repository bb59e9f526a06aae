package dev.rejoin.wire.gamespy.browse;

import dev.rejoin.wire.gamespy.ByteWriter;

/** The framing that both directions share, and the numbers of the master's side. */
final class BrowseFrames {
    /** The size of a game's buffer. A longer message or entry makes it hang up. */
    static final int MAX_BYTES = 4096;

    static final int HEADER_BYTES = 3;
    static final int FIELDS = 1;
    static final int UPDATE = 2;
    static final int KEEPALIVE = 3;
    static final int REMOVAL = 4;
    static final int PREAMBLE_MASK = 0xec;
    static final int CHALLENGE_MASK = 0xea;
    static final String ERROR = "Query Error: ";

    private BrowseFrames() {}

    static byte[] of(int type, ByteWriter body) {
        byte[] bytes = body.toBytes();
        return new ByteWriter()
                .u16(HEADER_BYTES + bytes.length)
                .u8(type)
                .bytes(bytes)
                .toBytes();
    }
}
