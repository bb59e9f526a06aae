package dev.rejoin.wire.gamespy.gp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;

/** The two forms in which a password travels: scrambled, which hides nothing, and as an answer to two challenges. */
public final class GpPasswords {
    private static final long SEED = 0x79707367;
    private static final String PADDING = " ".repeat(48);

    private GpPasswords() {}

    public static String scramble(String password) {
        return Base64.getEncoder()
                .encodeToString(mask(password.getBytes(ISO_8859_1)))
                .replace('+', '[')
                .replace('/', ']')
                .replace('=', '_');
    }

    /** The password of a request, under any of the four keys that clients have used. Empty if it has none that can be read. */
    public static Optional<String> in(BackslashPairs request) {
        return request.get("passwordenc")
                .or(() -> request.get("passenc"))
                .flatMap(GpPasswords::unscramble)
                .or(() -> request.get("password"))
                .or(() -> request.get("pass"));
    }

    /** What a client that knows the password puts into a login, which has all its other keys already. */
    public static String response(String password, BackslashPairs login, String serverChallenge) {
        return digest(password, login, login.get("challenge").orElse("") + serverChallenge);
    }

    /** Shows the client that the server knows the password too. */
    public static String proof(String password, BackslashPairs login, String serverChallenge) {
        return digest(password, login, serverChallenge + login.get("challenge").orElse(""));
    }

    public static boolean isAnswered(String password, BackslashPairs login, String serverChallenge) {
        byte[] expected = response(password, login, serverChallenge).getBytes(ISO_8859_1);
        // Unreal Tournament 3 sends stray bytes after the digest.
        return MessageDigest.isEqual(
                expected, Arrays.copyOf(login.get("response").orElse("").getBytes(ISO_8859_1), expected.length));
    }

    /** Empty if the login is by nick and email. */
    public static Optional<String> uniqueNickIn(BackslashPairs login) {
        return login.get("uniquenick").filter(nick -> !nick.isEmpty());
    }

    private static String digest(String password, BackslashPairs login, String challenges) {
        String partner = login.integer("partnerid")
                .filter(id -> id != 0)
                .map(id -> id + "@")
                .orElse("");
        String user = uniqueNickIn(login).or(() -> login.get("user")).orElse("");
        String hash = md5(password);
        return md5(hash + PADDING + partner + user + challenges + hash);
    }

    private static Optional<String> unscramble(String text) {
        try {
            return Optional.of(new String(
                    mask(Base64.getDecoder()
                            .decode(text.replace('[', '+').replace(']', '/').replace('_', '='))),
                    ISO_8859_1));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    private static byte[] mask(byte[] bytes) {
        long state = SEED;
        for (int i = 0; i < bytes.length; i++) {
            state = state * 16807 % Integer.MAX_VALUE;
            bytes[i] ^= (byte) (state % 255);
        }
        return bytes;
    }

    /** In hex, of the text as Latin-1. */
    public static String md5(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(ISO_8859_1)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has MD5", e);
        }
    }
}
