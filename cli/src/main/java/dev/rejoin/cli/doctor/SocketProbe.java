package dev.rejoin.cli.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/** One exchange with a port that does not speak HTTP. However slowly an answer comes, it ends within the timeout. */
record SocketProbe(InetSocketAddress target, Duration timeout) {
    private static final int TRIES = 3;
    private static final int LONGEST_WAIT_MILLIS = 1000;
    private static final int MAX_BYTES = 0xffff;

    /** The first datagram that comes back. */
    byte[] udp(byte[] request) throws IOException {
        try (DatagramSocket socket = new DatagramSocket()) {
            socket.connect(target);
            socket.setSoTimeout((int) Math.max(1, Math.min(LONGEST_WAIT_MILLIS, timeout.toMillis() / TRIES)));
            DatagramPacket reply = new DatagramPacket(new byte[MAX_BYTES], MAX_BYTES);
            for (int tries = 1; ; tries++) {
                socket.send(new DatagramPacket(request, request.length));
                try {
                    socket.receive(reply);
                    return Arrays.copyOf(reply.getData(), reply.getLength());
                } catch (SocketTimeoutException e) {
                    if (tries == TRIES) {
                        throw e;
                    }
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Gives what has come, as Latin-1, once it is whole or no more comes. Getting nothing at all is an exception. */
    String tcp(byte[] request, Predicate<String> isWhole) throws IOException {
        return tcp(0, greeting -> request, isWhole);
    }

    /** For a port that speaks first. The answer includes its greeting, which must have this length. */
    String tcp(int greetingBytes, Function<String, byte[]> request, Predicate<String> isWhole) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        String answer = "";
        try (Socket socket = connect()) {
            byte[] buffer = new byte[4096];
            boolean asked = false;
            do {
                if (!asked && answer.length() >= greetingBytes) {
                    socket.getOutputStream().write(request.apply(answer.substring(0, greetingBytes)));
                    asked = true;
                }
                socket.setSoTimeout(millisUntil(deadline));
                int count = socket.getInputStream().read(buffer);
                if (count < 0) {
                    throw new EOFException("it closes the connection");
                }
                answer += new String(buffer, 0, count, ISO_8859_1);
            } while (!isWhole.test(answer) && answer.length() < MAX_BYTES && deadline - System.nanoTime() > 0);
        } catch (IOException e) {
            if (answer.isEmpty()) {
                throw e;
            }
        }
        return answer;
    }

    /** Connecting, and then each read, may take the whole timeout. */
    Socket connect() throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(target, (int) timeout.toMillis());
            socket.setSoTimeout((int) timeout.toMillis());
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static int millisUntil(long deadline) {
        return (int) Math.max(1, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()));
    }
}
