package dev.rejoin.natneg.adapter.stun;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.net.BindAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.env.PropertyResolver;

/**
 * Where STUN listens, and where players are told to find it.
 *
 * @param publicAddresses port 0 in one of them stands for the port that is listened on
 */
public record StunSettings(InetSocketAddress listen, List<InetSocketAddress> publicAddresses) {
    static final String PORT = "rejoin.stun.port";
    static final String PUBLIC_ADDRESS = "rejoin.stun.public-address";

    /** Throws an {@link IllegalArgumentException} that names a setting that is wrong. */
    public static StunSettings of(PropertyResolver settings) {
        String port = settings.getProperty(PORT, "3478").strip();
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 0xffff) {
            throw new IllegalArgumentException(
                    "%s must be a port from 0 to 65535, not %s.".formatted(PORT, InputChecks.quote(port)));
        }
        InetAddress ip = BindAddress.of(settings).ip();
        List<InetSocketAddress> publicAddresses = Arrays.stream(
                        settings.getProperty(PUBLIC_ADDRESS, "").split(","))
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .map(StunSettings::publicAddress)
                .toList();
        return new StunSettings(
                new InetSocketAddress(ip, Integer.parseInt(port)),
                publicAddresses.isEmpty() ? List.of(new InetSocketAddress(ip, 0)) : publicAddresses);
    }

    List<String> announced(int boundPort) {
        return publicAddresses.stream()
                .map(address -> IpAddresses.format(
                        address.getAddress(), address.getPort() == 0 ? boundPort : address.getPort()))
                .toList();
    }

    private static InetSocketAddress publicAddress(String text) {
        return IpAddresses.parse(text)
                .or(() -> IpAddresses.parseIp(text).map(ip -> new InetSocketAddress(ip, 0)))
                .orElseThrow(() -> new IllegalArgumentException(
                        "%s must be an IP address with or without a port, such as 203.0.113.7 or [2001:db8::7]:3478, not %s."
                                .formatted(PUBLIC_ADDRESS, InputChecks.quote(text))));
    }
}
