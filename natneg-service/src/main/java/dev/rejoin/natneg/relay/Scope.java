package dev.rejoin.natneg.relay;

import java.net.Inet6Address;
import java.net.InetAddress;

/** How far an address reaches, the narrowest first. */
public enum Scope {
    MACHINE,
    NETWORK,
    INTERNET;

    public static Scope of(InetAddress ip) {
        if (ip.isLoopbackAddress()) {
            return MACHINE;
        }
        boolean uniqueLocal = ip instanceof Inet6Address && (ip.getAddress()[0] & 0xfe) == 0xfc;
        return uniqueLocal || ip.isSiteLocalAddress() || ip.isLinkLocalAddress() ? NETWORK : INTERNET;
    }
}
