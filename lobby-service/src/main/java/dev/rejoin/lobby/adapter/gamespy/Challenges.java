package dev.rejoin.lobby.adapter.gamespy;

import java.security.SecureRandom;
import java.util.stream.Collectors;

/** Challenges. Whoever forges a sender must not be able to guess one. */
public final class Challenges {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private Challenges() {}

    public static String random(int count) {
        return RANDOM.ints(count, 0, ALPHABET.length())
                .mapToObj(i -> ALPHABET.substring(i, i + 1))
                .collect(Collectors.joining());
    }
}
