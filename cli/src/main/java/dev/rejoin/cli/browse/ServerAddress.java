package dev.rejoin.cli.browse;

import dev.rejoin.client.Server;
import dev.rejoin.contracts.api.IpAddresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server's address as numbers. Its text is made here, so that nothing which a server wrote can be in it. */
public record ServerAddress(InetAddress ip, int port) {
    private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern LITERAL =
            Pattern.compile("((?:" + OCTET + "\\.){3}" + OCTET + "|\\[[0-9a-fA-F.]*:[0-9a-fA-F:.]*]):([0-9]{1,5})");

    /** Empty if the address is hidden, or is not that of one machine. */
    public static Optional<ServerAddress> of(Server server) {
        return of(server.address());
    }

    /** The same for the port that answers pings. */
    static Optional<ServerAddress> forQueries(Server server) {
        return of(server.queryAddress());
    }

    private static Optional<ServerAddress> of(@Nullable InetSocketAddress address) {
        return address == null || address.isUnresolved()
                ? Optional.empty()
                : of(address.getAddress(), address.getPort());
    }

    /** Takes {@code ip:port} only, and never asks DNS. */
    public static Optional<ServerAddress> parse(String text) {
        Matcher literal = LITERAL.matcher(text);
        try {
            return literal.matches()
                    ? of(InetAddress.getByName(literal.group(1)), Integer.parseInt(literal.group(2)))
                    : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    private static Optional<ServerAddress> of(InetAddress ip, int port) {
        return ip.isAnyLocalAddress() || ip.isMulticastAddress() || port < 1 || port > 65_535
                ? Optional.empty()
                : Optional.of(new ServerAddress(ip, port));
    }

    /** Without an IPv6 scope, which is free text. */
    public String host() {
        return IpAddresses.format(ip);
    }

    InetSocketAddress socket() {
        return new InetSocketAddress(ip, port);
    }

    @Override
    public String toString() {
        return IpAddresses.format(ip, port);
    }
}
