package dev.rejoin.natneg.relay;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.net.BindAddress;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.env.PropertyResolver;
import org.springframework.util.PropertyPlaceholderHelper;

/**
 * Where relays listen, and where players are told to find them.
 *
 * @param firstPort 0 takes any free port
 */
public record RelaySettings(
        BindAddress bind, int firstPort, int lastPort, List<InetAddress> publicAddresses, Duration drainTimeout) {
    static final String PORTS = "rejoin.relay.ports";
    static final String PUBLIC_ADDRESS = "rejoin.relay.public-address";
    static final String DRAIN_TIMEOUT = "rejoin.relay.drain-timeout";

    private static final Pattern RANGE = Pattern.compile("([0-9]{1,5})(?:-([0-9]{1,5}))?");

    /** Throws an {@link IllegalArgumentException} that names a setting that is wrong. */
    public static RelaySettings of(PropertyResolver settings) {
        String ports = settings.getProperty(PORTS, "24000-24999").strip();
        Matcher range = RANGE.matcher(ports);
        int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
        int last = first < 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
        if (first < 0 || last < first || last > 0xffff || (first == 0 && last > 0)) {
            throw wrong(PORTS, "a range such as 24000-24999, one port, or 0 for any free ones", ports);
        }
        List<InetAddress> publicAddresses = Arrays.stream(
                        publicAddress(settings).split(","))
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .map(text -> IpAddresses.parseIp(text)
                        .filter(ip -> !ip.isAnyLocalAddress() && !ip.isMulticastAddress())
                        .orElseThrow(() -> wrong(
                                PUBLIC_ADDRESS, "one machine's IP address without a port, such as 203.0.113.7", text)))
                .toList();
        String drain = settings.getProperty(DRAIN_TIMEOUT, "30m").strip();
        if (!drain.matches("(?i)0|[0-9]{1,5}[smh]")) {
            throw wrong(DRAIN_TIMEOUT, "a time such as 30s or 10m", drain);
        }
        return new RelaySettings(
                BindAddress.of(settings), first, last, publicAddresses, DurationStyle.SIMPLE.parse(drain));
    }

    /** The one setting that may name variables, as the pods of a StatefulSet share their environment but not this. */
    private static String publicAddress(PropertyResolver settings) {
        return new PropertyPlaceholderHelper("${", "}")
                .replacePlaceholders(settings.getProperty(PUBLIC_ADDRESS, ""), settings::getProperty);
    }

    private static IllegalArgumentException wrong(String setting, String expected, String value) {
        return new IllegalArgumentException(
                "%s must be %s, not %s.".formatted(setting, expected, InputChecks.quote(value)));
    }
}
