package dev.rejoin.contracts.api;

import java.net.InetAddress;
import java.util.List;

/** Address ranges in CIDR notation. A bare address is a range of one. */
public record AddressRanges(List<AddressRange> ranges) {
    /** Throws an {@link IllegalArgumentException} that names the setting and the range that is wrong. */
    public static AddressRanges parse(String setting, List<String> texts) {
        return new AddressRanges(texts.stream()
                .map(text -> AddressRange.parse(text.strip())
                        .orElseThrow(() -> new IllegalArgumentException(
                                "%s: %s is not an IP address or a range such as 192.168.0.0/16."
                                        .formatted(setting, InputChecks.quote(text)))))
                .toList());
    }

    public boolean contains(InetAddress address) {
        for (AddressRange range : ranges) {
            if (range.contains(address)) {
                return true;
            }
        }
        return false;
    }
}
