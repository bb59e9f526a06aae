package dev.rejoin.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SocketProbeTest {
    private static final int GREETING_BYTES = 1000;

    @Test
    void aGreetingThatTricklesInDoesNotOutlastTheTimeout() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(() -> trickle(server)).start();
            SocketProbe probe =
                    new SocketProbe((InetSocketAddress) server.getLocalSocketAddress(), Duration.ofMillis(200));

            assertThat(heardBy(probe).length()).isLessThan(GREETING_BYTES);
        }
    }

    private static String heardBy(SocketProbe probe) throws IOException {
        try {
            return probe.tcp(GREETING_BYTES, greeting -> new byte[0], soFar -> false);
        } catch (SocketTimeoutException onABusyMachine) {
            return "";
        }
    }

    /** Each byte comes well within the timeout, and the last after 20 s. */
    private static void trickle(ServerSocket server) {
        try (Socket socket = server.accept()) {
            for (int i = 0; i < GREETING_BYTES; i++) {
                socket.getOutputStream().write('x');
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
        } catch (IOException e) {
            // The probe has given up.
        }
    }
}
