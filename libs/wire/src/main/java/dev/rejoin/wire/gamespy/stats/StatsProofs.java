package dev.rejoin.wire.gamespy.stats;

import static dev.rejoin.wire.gamespy.gp.GpPasswords.md5;

import java.util.HexFormat;

/** The answers to the stats server's challenges. */
public final class StatsProofs {
    private static final int HASH_FACTOR = 0x9ccf9319;
    private static final int CHALLENGE_MASK = 0x38f371e6;

    private StatsProofs() {}

    /** A title's key is public, so this shows only that the client is meant for that title. */
    public static String ofTitle(String titleKey, String challenge) {
        return md5(challenge.chars().reduce(0, (hash, c) -> hash * HASH_FACTOR + c) + titleKey);
    }

    /** What players are asked on the connection with this number. */
    public static String playerChallenge(int connection) {
        char[] digits = HexFormat.of().toHexDigits(connection ^ CHALLENGE_MASK).toCharArray();
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (char) (digits[i] + 'A' - '0' + i);
        }
        return new String(digits);
    }

    public static String ofPlayer(String password, int connection) {
        return md5(password + playerChallenge(connection));
    }
}
