package dev.rejoin.simulation.demo;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A retail game's UDP socket, which repeats what goes unanswered. */
final class RetailSocket implements AutoCloseable {
    private static final int RESEND_MILLIS = 500;
    private final DatagramSocket socket;

    /** Bound to the address by which this machine reaches Rejoin. */
    RetailSocket(InetSocketAddress rejoin) throws IOException {
        try (DatagramSocket scout = new DatagramSocket()) {
            scout.connect(rejoin);
            socket = new DatagramSocket(0, scout.getLocalAddress());
        }
        socket.setSoTimeout(RESEND_MILLIS);
    }

    @FunctionalInterface
    interface Sending {
        void send() throws IOException;
    }

    /** Picks the messages of one type out of what a codec reads. */
    static <T> Function<byte[], Optional<T>> ofType(Class<T> type, Function<byte[], Optional<?>> codec) {
        return bytes -> codec.apply(bytes).filter(type::isInstance).map(type::cast);
    }

    InetSocketAddress address() {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    void send(InetSocketAddress to, byte[] bytes) throws IOException {
        socket.send(new DatagramPacket(bytes, bytes.length, to));
    }

    <T> T ask(InetSocketAddress to, byte[] request, Function<byte[], Optional<T>> wanted) throws IOException {
        return receive("answer from UDP " + to.getPort(), () -> send(to, request), wanted);
    }

    /** Sends, and again after each silence, until a wanted datagram comes. The others are passed over. */
    <T> T receive(String what, Sending sending, Function<byte[], Optional<T>> wanted) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(RetailEndpoints.TIMEOUT_MILLIS);
        sending.send();
        while (deadline - System.nanoTime() > 0) {
            DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
            try {
                socket.receive(packet);
            } catch (SocketTimeoutException silence) {
                sending.send();
                continue;
            }
            Optional<T> found = wanted.apply(Arrays.copyOf(packet.getData(), packet.getLength()));
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw new IOException("No " + what + " came within " + RetailEndpoints.TIMEOUT_MILLIS / 1000 + " s.");
    }

    @Override
    public void close() {
        socket.close();
    }
}
