package dev.rejoin.wire.quake;

/** The game's own ping, which a server answers with one byte. */
public final class QuakePing {
    private QuakePing() {}

    public static byte[] request() {
        return OutOfBand.of("k\n");
    }

    public static boolean isReply(byte[] bytes) {
        return bytes.length == 1 && bytes[0] == 'l';
    }
}
