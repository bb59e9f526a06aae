package dev.rejoin.natneg.adapter.stun;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.WrongSettingException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where STUN listens, and where players are told to find it.
 *
 * @param port The UDP port of STUN, or 0 for a free one.
 * @param publicAddress Behind NAT, the ip or ip:port that players are given. Several take commas.
 */
@ConfigurationProperties("rejoin.stun")
public record StunProperties(
        @DefaultValue("3478") int port, @DefaultValue List<String> publicAddress) {
    static final String PORT = "rejoin.stun.port";

    public StunProperties {
        if (!IpAddresses.isPort(port)) {
            throw new WrongSettingException(PORT, "a port from 0 to 65535", port);
        }
        publicAddress = publicAddress.stream().filter(text -> !text.isBlank()).toList();
        publicAddress.forEach(text -> withPort(text, port));
    }

    /** The public addresses, or else the one that is listened on. */
    List<String> announced(InetAddress boundIp, int boundPort) {
        return publicAddress.isEmpty()
                ? List.of(IpAddresses.format(boundIp, boundPort))
                : publicAddress.stream().map(text -> withPort(text, boundPort)).toList();
    }

    private static String withPort(String text, int boundPort) {
        InetSocketAddress address = IpAddresses.parse(text.strip())
                .or(() -> IpAddresses.parseIp(text.strip()).map(ip -> new InetSocketAddress(ip, 0)))
                .orElseThrow(() -> new WrongSettingException(
                        "rejoin.stun.public-address",
                        "an IP address with or without a port, such as 203.0.113.7 or [2001:db8::7]:3478",
                        text));
        return IpAddresses.format(address.getAddress(), address.getPort() == 0 ? boundPort : address.getPort());
    }
}
