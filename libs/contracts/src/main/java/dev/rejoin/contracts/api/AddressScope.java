package dev.rejoin.contracts.api;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;

/** How far an address reaches, the narrowest first. */
public enum AddressScope {
    MACHINE,
    NETWORK,
    INTERNET;

    public static AddressScope of(InetAddress ip) {
        if (ip.isLoopbackAddress() || ip.isAnyLocalAddress()) {
            return MACHINE;
        }
        boolean uniqueLocal = ip instanceof Inet6Address && (ip.getAddress()[0] & 0xfe) == 0xfc;
        boolean carrierGrade =
                ip instanceof Inet4Address && ip.getAddress()[0] == 100 && (ip.getAddress()[1] & 0xc0) == 64;
        return uniqueLocal || carrierGrade || ip.isSiteLocalAddress() || ip.isLinkLocalAddress() || isReserved(ip)
                ? NETWORK
                : INTERNET;
    }

    /** Whether it means nothing outside one network, and so is of no use to a player elsewhere. */
    public static boolean isPrivate(InetAddress ip) {
        return of(ip) != INTERNET;
    }

    /** Whether a caller from there may be trusted to be on Rejoin's own network. */
    public static boolean isOwnNetwork(InetAddress ip) {
        return isPrivate(ip) && !isReserved(ip);
    }

    /** The Internet routes neither 0.0.0.0/8 nor fec0::/10, but no network should hand them out either. */
    private static boolean isReserved(InetAddress ip) {
        return ip instanceof Inet6Address ? ip.isSiteLocalAddress() : ip.getAddress()[0] == 0;
    }
}
