package dev.rejoin.profile.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.springframework.security.crypto.keygen.BytesKeyGenerator;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.security.crypto.password.AbstractValidatingPasswordEncoder;

/**
 * Bouncy Castle's Argon2id, in the usual text form. Spring's encoder allocates its 19 MiB anew for each hash, all of
 * which a collection in mid-hash must copy. This one uses the same memory again.
 */
final class Argon2Hashes extends AbstractValidatingPasswordEncoder {
    /** OWASP's recommendation. A hash names its own parameters, so these can be raised. */
    private static final int MEMORY_KIB = 19 * 1024;

    private static final int ITERATIONS = 2;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final Pattern FORM = Pattern.compile(
            "\\$argon2id\\$v=19\\$m=([0-9]{1,7}),t=([0-9]{1,3}),p=([0-9]{1,2})\\$([A-Za-z0-9+/]+)\\$([A-Za-z0-9+/]+)");

    private final BytesKeyGenerator salts = KeyGenerators.secureRandom(SALT_BYTES);
    private final Argon2BytesGenerator.BlockPool memory;

    /** @param atOnce how many hashes may be under way */
    Argon2Hashes(int atOnce) {
        memory = new Argon2BytesGenerator.FixedBlockPool(atOnce * Argon2BytesGenerator.getBlockCount(MEMORY_KIB, 1));
    }

    @Override
    protected String encodeNonNullPassword(String password) {
        byte[] salt = salts.generateKey();
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return "$argon2id$v=19$m=" + MEMORY_KIB + ",t=" + ITERATIONS + ",p=1$" + base64.encodeToString(salt) + "$"
                + base64.encodeToString(hash(password, salt, MEMORY_KIB, ITERATIONS, 1, HASH_BYTES));
    }

    @Override
    protected boolean matchesNonNull(String password, String encoded) {
        Matcher parts = FORM.matcher(encoded);
        if (!parts.matches()) {
            return false;
        }
        byte[] expected = Base64.getDecoder().decode(parts.group(5));
        return MessageDigest.isEqual(
                expected,
                hash(
                        password,
                        Base64.getDecoder().decode(parts.group(4)),
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3)),
                        expected.length));
    }

    private byte[] hash(String password, byte[] salt, int memoryKib, int iterations, int lanes, int length) {
        byte[] hash = new byte[length];
        Argon2BytesGenerator generator = new Argon2BytesGenerator();
        generator.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withSalt(salt)
                .withMemoryAsKB(memoryKib)
                .withIterations(iterations)
                .withParallelism(lanes)
                .withBlockPool(memory)
                .build());
        generator.generateBytes(password.getBytes(UTF_8), hash);
        return hash;
    }
}
