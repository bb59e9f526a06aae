package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.api.IpAddresses;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of a {@code Host} header. */
public record HostHeader(String hostname, String withPort) {
    private static final Pattern FORM = Pattern.compile("([A-Za-z0-9._-]{1,254}|\\[([^]]*:[^]]*)])(?::([0-9]{1,5}))?");

    /** Each request's is parsed twice, and is mostly the same as the last one's. */
    private static volatile HostHeader latest = new HostHeader("localhost", "localhost");

    public static Optional<HostHeader> parse(String text) {
        HostHeader known = latest;
        if (known.withPort.equals(text)) {
            return Optional.of(known);
        }
        Matcher parts = FORM.matcher(text);
        boolean valid = parts.matches()
                && (parts.group(2) == null
                        || IpAddresses.parseIp(parts.group(2)).isPresent())
                && (parts.group(3) == null || Integer.parseInt(parts.group(3)) <= 0xffff);
        if (!valid) {
            return Optional.empty();
        }
        HostHeader parsed = new HostHeader(parts.group(1), text);
        latest = parsed;
        return Optional.of(parsed);
    }
}
