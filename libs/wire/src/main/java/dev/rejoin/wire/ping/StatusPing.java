package dev.rejoin.wire.ping;

import dev.rejoin.wire.gamespy.BackslashPairs;

/** The ping of a GameSpy host of version 1. Many have no echo, but each that is listed answers for its status. */
public final class StatusPing {
    private StatusPing() {}

    public static byte[] request() {
        return BackslashPairs.of("status", "").encode();
    }

    /** Any of the answer's datagrams will do. */
    public static boolean isReply(byte[] bytes) {
        return bytes.length > 1 && bytes[0] == '\\';
    }
}
