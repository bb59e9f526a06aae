package dev.rejoin.platform.net;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.Channel;
import io.netty.channel.unix.UnixChannel;
import java.lang.management.ManagementFactory;

/** Keeps some of the process's open files from clients, for the services, the database, the backplane and game files. */
public final class OpenFileReserve {
    private static final int SPARE = 1500;
    private static final long LIMIT =
            ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                    ? unix.getMaxFileDescriptorCount()
                    : Integer.MAX_VALUE;

    public static final long FOR_CLIENTS = Math.max(LIMIT / 2, LIMIT - SPARE);

    private OpenFileReserve() {}

    /** A new socket gets the lowest free number, which so counts all that is open, on any port. NIO does not tell it. */
    public static boolean isSpare(Channel accepted) {
        return accepted instanceof UnixChannel socket && socket.fd().intValue() >= FOR_CLIENTS;
    }
}
