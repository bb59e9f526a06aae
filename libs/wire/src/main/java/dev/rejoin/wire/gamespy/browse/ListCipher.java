package dev.rejoin.wire.gamespy.browse;

import java.util.stream.IntStream;

/** The stream cipher of one list and the messages that follow it. */
final class ListCipher {
    private static final int KEY_BYTES = 8;
    private static final int DRAWS_BEFORE_REDUCING = 11;
    private final int[] table = IntStream.range(0, 256).toArray();
    private int rotor;
    private int ratchet;
    private int avalanche;
    private int lastPlain;
    private int lastCipher;

    ListCipher(String titleKey, String clientChallenge, String serverChallenge) {
        int[] key = clientChallenge.chars().toArray();
        for (int n = 0; n < serverChallenge.length(); n++) {
            key[(n * titleKey.charAt(n % titleKey.length())) % KEY_BYTES] ^=
                    key[n % KEY_BYTES] ^ serverChallenge.charAt(n);
        }
        int sum = shuffle(key);
        rotor = table[1];
        ratchet = table[3];
        avalanche = table[5];
        lastPlain = table[7];
        lastCipher = table[sum];
    }

    byte[] encrypt(byte[] plain) {
        byte[] out = new byte[plain.length];
        for (int i = 0; i < plain.length; i++) {
            int mask = nextMask();
            lastPlain = plain[i] & 0xff;
            lastCipher = lastPlain ^ mask;
            out[i] = (byte) lastCipher;
        }
        return out;
    }

    int decrypt(int cipher) {
        int mask = nextMask();
        lastCipher = cipher;
        lastPlain = cipher ^ mask;
        return lastPlain;
    }

    private int shuffle(int[] key) {
        int sum = 0;
        int position = 0;
        for (int top = table.length - 1; top > 0; top--) {
            int pick;
            int draws = 0;
            do {
                sum = (table[sum] + key[position++]) & 0xff;
                if (position == KEY_BYTES) {
                    position = 0;
                    sum = (sum + KEY_BYTES) & 0xff;
                }
                pick = sum & (2 * Integer.highestOneBit(top) - 1);
                if (++draws > DRAWS_BEFORE_REDUCING) {
                    pick %= top;
                }
            } while (pick > top);
            int held = table[top];
            table[top] = table[pick];
            table[pick] = held;
        }
        return sum;
    }

    private int nextMask() {
        ratchet = (ratchet + table[rotor]) & 0xff;
        rotor = (rotor + 1) & 0xff;
        int held = table[lastCipher];
        table[lastCipher] = table[ratchet];
        table[ratchet] = table[lastPlain];
        table[lastPlain] = table[rotor];
        table[rotor] = held;
        avalanche = (avalanche + table[held]) & 0xff;
        return table[(table[avalanche] + held) & 0xff]
                ^ table[table[(table[lastPlain] + table[lastCipher] + table[ratchet]) & 0xff]];
    }
}
