package dev.rejoin.lobby.filter;

import java.util.HashMap;
import java.util.Map;

/**
 * A pattern with two wildcards, such as SQL's {@code %} and {@code _}, whatever the letter case. It reads a text once and
 * never backtracks: bit n of the state says that the pattern's first n characters, not counting {@code %}, match what has
 * been read.
 */
public final class LikePattern {
    private final int length;
    /** The states that a {@code %} lets stay. */
    private final long[] staying;
    /** The states that any character leads into. */
    private final long[] enteredByAny;

    private final Map<Integer, long[]> enteredBy = new HashMap<>();

    public LikePattern(String pattern, char anyText, char anyCharacter) {
        int[] characters = pattern.codePoints().toArray();
        int words = characters.length / Long.SIZE + 1;
        staying = new long[words];
        enteredByAny = new long[words];
        int state = 0;
        for (int c : characters) {
            if (c == anyText) {
                set(staying, state);
            } else {
                long[] entered = c == anyCharacter
                        ? enteredByAny
                        : enteredBy.computeIfAbsent(fold(c), unused -> new long[words]);
                set(entered, ++state);
            }
        }
        length = state;
    }

    public boolean matches(String text) {
        long[] states = new long[staying.length];
        set(states, 0);
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (!advance(states, enteredBy.getOrDefault(fold(c), enteredByAny))) {
                return false;
            }
        }
        return (states[length / Long.SIZE] & bit(length)) != 0;
    }

    /** Says whether any state is left. */
    private boolean advance(long[] states, long[] entered) {
        long carry = 0;
        long alive = 0;
        for (int word = 0; word < states.length; word++) {
            long before = states[word];
            states[word] = (((before << 1) | carry) & (entered[word] | enteredByAny[word])) | (before & staying[word]);
            carry = before >>> (Long.SIZE - 1);
            alive |= states[word];
        }
        return alive != 0;
    }

    private static void set(long[] states, int state) {
        states[state / Long.SIZE] |= bit(state);
    }

    private static long bit(int state) {
        return 1L << (state % Long.SIZE);
    }

    private static int fold(int c) {
        return Character.toLowerCase(Character.toUpperCase(c));
    }
}
