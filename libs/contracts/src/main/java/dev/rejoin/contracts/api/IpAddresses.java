package dev.rejoin.contracts.api;

import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** IP addresses as text. Nothing here looks up a name. */
public final class IpAddresses {
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

    /** The JDK also takes numbers with extra zeros before them, which a URL cannot hold or others read as octal. */
    private static final Pattern IPV6 =
            Pattern.compile("(?=.{2,45}$)(?!.*\\p{XDigit}{5})[\\p{XDigit}:]*:(\\p{XDigit}*|" + IPV4.pattern() + ")");

    private static final Pattern WITH_PORT = Pattern.compile("(?:([0-9.]+)|\\[([^]]*:[^]]*)]):([0-9]{1,5})");

    private IpAddresses() {}

    /** Whether it can be listened on, where 0 asks for a free port. */
    public static boolean isPort(int number) {
        return number >= 0 && number <= 0xffff;
    }

    public static Optional<InetAddress> parseIp(String text) {
        boolean ipv4 = IPV4.matcher(text).matches();
        if (!ipv4 && !IPV6.matcher(text).matches()) {
            return Optional.empty();
        }
        try {
            return Optional.of(InetAddress.getAllByName(ipv4 ? text : "[" + text + "]")[0]);
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    /** Reads {@code 192.0.2.1:5150} or {@code [2001:db8::1]:5150}. */
    public static Optional<InetSocketAddress> parse(String text) {
        Matcher parts = WITH_PORT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = Integer.parseInt(parts.group(3));
        return parseIp(parts.group(1) != null ? parts.group(1) : parts.group(2))
                .filter(ip -> isPort(port))
                .map(ip -> new InetSocketAddress(ip, port));
    }

    /** IPv6 is in the short form of RFC 5952, without a scope. */
    public static String format(InetAddress ip) {
        return ip instanceof Inet6Address ? NetUtil.toAddressString(ip) : ip.getHostAddress();
    }

    public static String format(InetAddress ip, int port) {
        return (ip instanceof Inet6Address ? "[" + format(ip) + "]" : format(ip)) + ":" + port;
    }

    public static String format(InetSocketAddress address) {
        return format(address.getAddress(), address.getPort());
    }

    /** What per-address limits count: an IPv4 address, or the /64 that one IPv6 subscriber holds. */
    public static String subscriber(InetAddress ip) {
        return ip instanceof Inet6Address ? HexFormat.of().formatHex(ip.getAddress(), 0, 8) : format(ip);
    }
}
