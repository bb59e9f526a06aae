package dev.rejoin.wire.gamespy;

import java.util.Base64;
import java.util.stream.IntStream;

/** The answer to a master's challenge. A title's key is public, so it shows only that the challenge arrived. */
public final class ChallengeResponse {
    private ChallengeResponse() {}
    /** RC4, except that the plaintext also moves the first index; then zeros up to a multiple of three, and Base64. */
    public static String of(String titleKey, String challenge) {
        int[] table = IntStream.range(0, 256).toArray();
        int j = 0;
        for (int i = 0; i < table.length; i++) {
            j = (j + table[i] + titleKey.charAt(i % titleKey.length())) & 0xff;
            swap(table, i, j);
        }
        byte[] out = new byte[(challenge.length() + 2) / 3 * 3];
        int x = 0;
        int y = 0;
        for (int i = 0; i < challenge.length(); i++) {
            x = (x + 1 + challenge.charAt(i)) & 0xff;
            y = (y + table[x]) & 0xff;
            swap(table, x, y);
            out[i] = (byte) (challenge.charAt(i) ^ table[(table[x] + table[y]) & 0xff]);
        }
        return Base64.getEncoder().encodeToString(out);
    }

    private static void swap(int[] table, int i, int j) {
        int held = table[i];
        table[i] = table[j];
        table[j] = held;
    }
}
