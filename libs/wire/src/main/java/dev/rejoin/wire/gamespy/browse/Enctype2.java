package dev.rejoin.wire.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.ByteWriter;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;

/** The cipher that a browser of version 1 asks for with {@code \enctype\2}. */
public final class Enctype2 {
    /** Where the keystream ends. */
    public static final int MAX_BYTES = 258_048;

    private static final int LENGTH_MASK = 0xec;
    private static final int LEAVES = 65_536;
    private static final int BLOCK_BYTES = 64;

    private final int[] table = new int[256];
    private final byte[] data;
    private int done;
    private int generated;

    private Enctype2(byte[] key, byte[] data) {
        this.data = data;
        for (int round = 0; round < 4; round++) {
            Arrays.setAll(table, i -> (table[i] << 8) + i);
            int pick = round;
            for (int step = 0; step < 2 * table.length; step++) {
                int i = step % table.length;
                pick = (pick + key[i % key.length] + table[i]) & 0xff;
                int held = table[i];
                table[i] = table[pick];
                table[pick] = held;
            }
        }
        Arrays.setAll(table, i -> table[i] ^ i);
    }

    /** What such a browser sends as {@code validate}. */
    public static String response(String titleKey, String challenge) {
        byte[] bytes = Base64.getDecoder().decode(ChallengeResponse.of(titleKey, challenge));
        for (int i = 0; i < challenge.length(); i++) {
            bytes[i] = (byte) (bytes[i] ^ titleKey.charAt(i % titleKey.length()));
        }
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** @param random the key of this answer, at least as long as the title's */
    public static byte[] encrypt(String titleKey, String random, byte[] answer) {
        byte[] key = random.getBytes(ISO_8859_1);
        return new ByteWriter()
                .u8(key.length ^ LENGTH_MASK)
                .bytes(masked(key, titleKey))
                .bytes(withKeystream(key, answer))
                .toBytes();
    }

    /** Empty if the header is not whole, or the answer is longer than any can be. */
    public static Optional<byte[]> decrypt(String titleKey, byte[] sent) {
        int start = sent.length == 0 ? 0 : 1 + ((sent[0] & 0xff) ^ LENGTH_MASK);
        if (start <= titleKey.length() || start > sent.length || sent.length - start > MAX_BYTES) {
            return Optional.empty();
        }
        return Optional.of(withKeystream(
                masked(Arrays.copyOfRange(sent, 1, start), titleKey), Arrays.copyOfRange(sent, start, sent.length)));
    }

    private static byte[] masked(byte[] key, String titleKey) {
        byte[] masked = key.clone();
        for (int i = 0; i < titleKey.length(); i++) {
            masked[i] = (byte) (masked[i] ^ titleKey.charAt(i));
        }
        return masked;
    }

    private static byte[] withKeystream(byte[] key, byte[] input) {
        if (input.length > MAX_BYTES) {
            throw new IllegalArgumentException("Enctype 2 cannot encrypt " + input.length + " bytes.");
        }
        Enctype2 cipher = new Enctype2(key, input.clone());
        cipher.walk(0, 0, 1);
        return cipher.data;
    }

    /** The keystream's words are the leaves of a binary tree, from left to right. */
    private void walk(int x, int y, int node) {
        if (node >= LEAVES) {
            apply(x ^ y);
        } else if (done < data.length) {
            int nextY = y + x + node;
            int nextX = x + node + nextY;
            walk(left(nextX), right(nextY), 2 * node);
            walk(right(~nextX), left(nextY), 2 * node + 1);
        }
    }

    /** The last byte of each block goes unused. */
    private void apply(int word) {
        for (int shift = 0; shift < Integer.SIZE && done < data.length; shift += Byte.SIZE) {
            if (++generated % BLOCK_BYTES != 0) {
                data[done] = (byte) (data[done] ^ (word >>> shift));
                done++;
            }
        }
    }

    private int left(int word) {
        return Integer.rotateLeft(mix(Integer.rotateLeft(mix(word), Byte.SIZE)), Byte.SIZE);
    }

    private int right(int word) {
        return mix(Integer.rotateRight(mix(Integer.rotateRight(word, Byte.SIZE)), Byte.SIZE));
    }

    private int mix(int word) {
        return word ^ table[word & 0xff];
    }
}
