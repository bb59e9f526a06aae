package dev.rejoin.wire.gamespy.chat;

import java.util.Arrays;

/** One direction of a connection: RC4, but for a table that starts in descending order. */
final class ChatCipher {
    private final int[] table = new int[256];
    private int i;
    private int j;

    ChatCipher(String word, String secret) {
        if (word.isEmpty() || secret.isEmpty()) {
            throw new IllegalArgumentException("The cipher needs a word and a secret.");
        }
        Arrays.setAll(table, index -> 255 - index);
        int other = 0;
        for (int index = 0; index < table.length; index++) {
            int at = index % word.length();
            other = (other + table[index] + (word.charAt(at) ^ secret.charAt(at % secret.length()))) & 0xff;
            swap(index, other);
        }
    }

    byte apply(byte value) {
        i = (i + 1) & 0xff;
        j = (j + table[i]) & 0xff;
        swap(i, j);
        return (byte) (value ^ table[(table[i] + table[j]) & 0xff]);
    }

    private void swap(int a, int b) {
        int held = table[a];
        table[a] = table[b];
        table[b] = held;
    }
}
