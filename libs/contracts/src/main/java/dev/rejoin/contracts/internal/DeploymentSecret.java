package dev.rejoin.contracts.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.api.Ids;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The deployment's secret, {@code rejoin.secret}. It has no default. */
public final class DeploymentSecret {
    private static final int MIN_LENGTH = 32;
    private static final String HMAC = "HmacSHA256";

    private final String value;

    public DeploymentSecret(@Nullable String value) {
        if (value == null || !value.strip().matches("[!-~]{" + MIN_LENGTH + ",}")) {
            throw new IllegalArgumentException(
                    "Set rejoin.secret (REJOIN_SECRET) to the same random text of at least " + MIN_LENGTH
                            + " ASCII characters in every application, for example the output of: openssl rand -hex 32");
        }
        this.value = value.strip();
    }

    public String reveal() {
        return value;
    }

    public boolean matches(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(offered.getBytes(UTF_8), value.getBytes(UTF_8));
    }

    /** A keyed hash in the form of an id. Without the secret it says nothing of its input, which may hold a password. */
    public String digest(String scope, byte[] content) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(value.getBytes(UTF_8), HMAC));
            mac.update(scope.getBytes(UTF_8));
            mac.update((byte) 0);
            return Ids.hashOf(mac.doFinal(content));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + HMAC, e);
        }
    }
}
