package dev.rejoin.testkit;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Ports for servers that are stopped and started again. */
public final class FreePorts {
    /** Below those that the kernel hands to outgoing connections, so none is taken while its server is down. */
    private static final AtomicInteger NEXT =
            new AtomicInteger(10_000 + (int) (ProcessHandle.current().pid() % 160) * 100);

    private FreePorts() {}

    /** Free on loopback, for both TCP and UDP. */
    public static int next() {
        return IntStream.generate(NEXT::getAndIncrement)
                .limit(1000)
                .filter(FreePorts::isFree)
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            new DatagramSocket(port, InetAddress.getLoopbackAddress()).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
