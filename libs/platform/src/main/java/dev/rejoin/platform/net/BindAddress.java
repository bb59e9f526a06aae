package dev.rejoin.platform.net;

import dev.rejoin.platform.WrongSettingException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.List;

/** The setting {@code rejoin.bind}, and the addresses that it stands for. */
public record BindAddress(InetAddress ip) {
    public static final String SETTING = "rejoin.bind";

    /** A name is allowed, since the web server takes the same setting. */
    public static BindAddress resolve(String text) {
        try {
            return new BindAddress(InetAddress.getAllByName(text.strip())[0]);
        } catch (UnknownHostException e) {
            throw new WrongSettingException(SETTING, "an address of this machine", text);
        }
    }

    /** A wildcard stands for every address that the machine has now, of both families, as it does for the web server. */
    public List<InetAddress> each() {
        if (!ip.isAnyLocalAddress()) {
            return List.of(ip);
        }
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> !(address instanceof Inet6Address && address.isLinkLocalAddress()))
                    .distinct()
                    .toList();
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }
}
