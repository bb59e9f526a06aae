package dev.rejoin.platform.api;

import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Address ranges in CIDR notation. A bare address is a range of one. */
public final class AddressRanges {
    private static final Pattern CIDR = Pattern.compile("([^/]+)(?:/([0-9]{1,3}))?");

    private final List<Range> ranges;

    private AddressRanges(List<Range> ranges) {
        this.ranges = ranges;
    }

    /** Throws an {@link IllegalArgumentException} that names the setting and the range that is wrong. */
    public static AddressRanges parse(String setting, List<String> texts) {
        return new AddressRanges(texts.stream()
                .map(text -> range(text.strip())
                        .orElseThrow(() -> new IllegalArgumentException(
                                "%s: %s is not an IP address or a range such as 192.168.0.0/16."
                                        .formatted(setting, Input.quote(text)))))
                .toList());
    }

    public boolean contains(InetAddress address) {
        for (Range range : ranges) {
            if (range.equals(Range.around(address, range.hostBits()))) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Range> range(String text) {
        Matcher parts = CIDR.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Addresses.parseIp(parts.group(1)).flatMap(ip -> {
            int hostBits = parts.group(2) == null ? 0 : ip.getAddress().length * 8 - Integer.parseInt(parts.group(2));
            return hostBits < 0 ? Optional.empty() : Optional.of(Range.around(ip, hostBits));
        });
    }

    private record Range(boolean ipv6, BigInteger network, int hostBits) {
        static Range around(InetAddress ip, int hostBits) {
            return new Range(
                    ip instanceof Inet6Address, new BigInteger(1, ip.getAddress()).shiftRight(hostBits), hostBits);
        }
    }
}
