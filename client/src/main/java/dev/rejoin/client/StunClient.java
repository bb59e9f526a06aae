package dev.rejoin.client;

import dev.rejoin.wire.stun.StunCodec;
import dev.rejoin.wire.stun.StunMessage;
import dev.rejoin.wire.stun.TransactionId;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Asks a STUN server where a socket's packets appear to come from. */
final class StunClient {

    static final Duration FIRST_WAIT = Duration.ofMillis(250);

    private static final int SENDS = 4;
    private static final SecureRandom RANDOM = new SecureRandom();

    private StunClient() {}

    /** Resends after {@code firstWait}, and waits twice as long each time. */
    static InetSocketAddress publicAddress(DatagramSocket socket, InetSocketAddress server, Duration firstWait)
            throws IOException {
        if (server.isUnresolved()) {
            throw new UnknownHostException(server.getHostString());
        }
        TransactionId transaction = TransactionId.random(RANDOM);
        byte[] request = StunCodec.encode(new StunMessage.BindingRequest(transaction));
        int callersTimeout = socket.getSoTimeout();
        try {
            for (int send = 0; send < SENDS; send++) {
                socket.send(new DatagramPacket(request, request.length, server));
                StunMessage answer = awaitAnswer(socket, transaction, firstWait.multipliedBy(1L << send));
                if (answer instanceof StunMessage.BindingSuccess success) {
                    return success.mappedAddress();
                }
                if (answer instanceof StunMessage.BindingError error) {
                    throw new IOException(
                            "The STUN server at " + ClientJson.address(server) + " answered " + error.code());
                }
            }
        } finally {
            if (!socket.isClosed()) {
                socket.setSoTimeout(callersTimeout);
            }
        }
        throw new SocketTimeoutException(
                "No answer from the STUN server at " + ClientJson.address(server) + ". Is UDP to that port blocked?");
    }

    private static @Nullable StunMessage awaitAnswer(DatagramSocket socket, TransactionId transaction, Duration wait)
            throws IOException {
        long deadline = System.nanoTime() + wait.toNanos();
        byte[] buffer = new byte[StunCodec.MAX_DATAGRAM_BYTES];
        for (long left = wait.toMillis();
                left > 0;
                left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime())) {
            DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
            socket.setSoTimeout((int) left);
            try {
                socket.receive(packet);
            } catch (SocketTimeoutException e) {
                return null;
            }
            Optional<StunMessage> answer = StunCodec.decode(ByteBuffer.wrap(buffer, 0, packet.getLength()))
                    .filter(message -> message.transaction().equals(transaction))
                    .filter(message -> !(message instanceof StunMessage.BindingRequest));
            if (answer.isPresent()) {
                return answer.get();
            }
        }
        return null;
    }
}
