package dev.rejoin.platform.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.security.MessageDigest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code rejoin.admin.token}. It has no default. */
public final class AdminToken {
    public static final String SETTING = "rejoin.admin.token";
    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +(\\S+) *");
    private final byte[] value;

    public AdminToken(@Nullable String value) {
        if (value == null || !isWellFormed(value.strip())) {
            throw new IllegalArgumentException(
                    "Set " + SETTING + " (REJOIN_ADMIN_TOKEN) to the same random text of at least 32"
                            + " ASCII characters in every application, for example the output of: openssl rand -hex 32");
        }
        this.value = value.strip().getBytes(UTF_8);
    }

    public static boolean isWellFormed(String token) {
        return token.matches("[!-~]{32,}");
    }

    boolean admits(@Nullable String authorization) {
        Matcher bearer = BEARER.matcher(requireNonNullElse(authorization, ""));
        return bearer.matches() && MessageDigest.isEqual(bearer.group(1).getBytes(UTF_8), value);
    }
}
