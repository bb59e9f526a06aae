package dev.rejoin.contracts.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Ids and secrets that are safe in a URL and in a shell word. */
public final class Ids {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int ID_BYTES = 16;
    private static final int SECRET_BYTES = 32;

    private Ids() {}

    public static String random() {
        return randomHex(ID_BYTES);
    }

    public static String secret() {
        return randomHex(SECRET_BYTES);
    }

    /** An id that the text determines and that does not reveal the text: the first half of its SHA-256. */
    public static String hashOf(String text) {
        return hashOf(text.getBytes(UTF_8));
    }

    public static String hashOf(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, ID_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    private static String randomHex(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
