package dev.rejoin.profile.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.Refusal;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.crypto.keygen.BytesKeyGenerator;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.security.crypto.util.EncodingUtils;
import org.springframework.stereotype.Component;

/** Seals passwords with AES-256-GCM, under keys that the database never sees. The first key seals, and all of them open. */
@Component
public class SealingKeys {
    public static final String SETTING = "rejoin.sealing-keys";
    private static final Logger log = LoggerFactory.getLogger(SealingKeys.class);
    private static final int ID_LENGTH = 8;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final BytesKeyGenerator NONCES = KeyGenerators.secureRandom(NONCE_BYTES);

    private final Map<String, SecretKeySpec> keys = new LinkedHashMap<>();

    SealingKeys(SealingProperties properties) {
        parse(properties.sealingKeys()).forEach(key -> keys.put(idOf(key), derive(key)));
        if (keys.isEmpty()) {
            log.warn(
                    "GameSpy logins and sign-ups are off, as {} (REJOIN_SEALING_KEYS) is not set. Everything else works. See docs/protocols/gamespy-profiles.md.",
                    SETTING);
        }
    }

    /** The keys in the setting's text, or in a file. A backup's key file has a comment, and may be appended as it is. */
    public static List<String> parse(String text) {
        List<String> keys = Stream.of(text.replaceAll("(?m)^# .*", "").split("[,\\s]+", -1))
                .filter(key -> !key.isEmpty())
                .toList();
        if (!keys.stream().allMatch(key -> key.matches("[!-~]{32,}"))) {
            throw new IllegalArgumentException(
                    "Each key in " + SETTING
                            + " (REJOIN_SEALING_KEYS, or sealing-keys in the data folder) must be random text of at least 32 ASCII characters, for example the output of: openssl rand -hex 32");
        }
        return keys;
    }

    /** What a password that is sealed with this key starts with. */
    public static String idOf(String key) {
        return Ids.hashOf("id/" + key).substring(0, ID_LENGTH);
    }

    /** The newest first. An id says nothing of its key. */
    List<String> ids() {
        return List.copyOf(keys.keySet());
    }

    void requireSome() {
        if (keys.isEmpty()) {
            throw Refusal.unavailable("GameSpy logins are off here: the operator has not set " + SETTING + ".");
        }
    }

    /**
     * Null if there is no key.
     *
     * @param hash the password's salted hash, without which the result does not open: it fits no other account
     */
    @Nullable
    String seal(String password, String hash) {
        if (keys.isEmpty()) {
            return null;
        }
        String id = ids().get(0);
        byte[] nonce = NONCES.generateKey();
        try {
            byte[] text = cipher(Cipher.ENCRYPT_MODE, requireNonNull(keys.get(id)), nonce, hash)
                    .doFinal(password.getBytes(UTF_8));
            return id + Base64.getEncoder().encodeToString(EncodingUtils.concatenate(nonce, text));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
    }

    /** Empty if its key is gone, or it is not what {@link #seal} made for that hash. */
    Optional<String> open(@Nullable String sealed, String hash) {
        SecretKeySpec key =
                sealed == null || sealed.length() < ID_LENGTH ? null : keys.get(sealed.substring(0, ID_LENGTH));
        if (sealed == null || key == null) {
            return Optional.empty();
        }
        try {
            byte[] bytes = Base64.getDecoder().decode(sealed.substring(ID_LENGTH));
            return bytes.length < NONCE_BYTES + TAG_BITS / 8
                    ? Optional.empty()
                    : Optional.of(new String(
                            cipher(Cipher.DECRYPT_MODE, key, bytes, hash)
                                    .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES),
                            UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    private static Cipher cipher(int mode, SecretKeySpec key, byte[] nonce, String hash)
            throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
        cipher.updateAAD(hash.getBytes(UTF_8));
        return cipher;
    }

    private static SecretKeySpec derive(String key) {
        try {
            return new SecretKeySpec(
                    MessageDigest.getInstance("SHA-256").digest(("key/" + key).getBytes(UTF_8)), "AES");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
