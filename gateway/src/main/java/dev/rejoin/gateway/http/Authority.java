package dev.rejoin.gateway.http;

import dev.rejoin.platform.api.Addresses;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of a {@code Host} header. */
public record Authority(String hostname, String withPort) {
    private static final Pattern FORM = Pattern.compile("([A-Za-z0-9._-]{1,254}|\\[([^]]*:[^]]*)])(?::([0-9]{1,5}))?");

    public static Optional<Authority> parse(String text) {
        Matcher parts = FORM.matcher(text);
        boolean valid = parts.matches()
                && (parts.group(2) == null || Addresses.parseIp(parts.group(2)).isPresent())
                && (parts.group(3) == null || Integer.parseInt(parts.group(3)) <= 0xffff);
        return valid ? Optional.of(new Authority(parts.group(1), text)) : Optional.empty();
    }
}
