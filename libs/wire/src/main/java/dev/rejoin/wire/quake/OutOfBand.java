package dev.rejoin.wire.quake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** A datagram outside a game connection: four 0xFF bytes, then text. */
final class OutOfBand {
    static final int MARK_BYTES = 4;

    private OutOfBand() {}

    static byte[] of(String text) {
        return ("\u00ff".repeat(MARK_BYTES) + text).getBytes(ISO_8859_1);
    }

    static boolean startsWith(byte[] bytes, byte[] header) {
        return bytes.length >= header.length && Arrays.equals(bytes, 0, header.length, header, 0, header.length);
    }
}
