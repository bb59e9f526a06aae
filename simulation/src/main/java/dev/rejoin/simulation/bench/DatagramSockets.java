package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.Subscription;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** UDP sockets that each wait for one datagram at a time. One that has not come in 5 s is lost. */
final class DatagramSockets implements AutoCloseable {
    private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final ClientEventLoop loop;
    private final List<Socket> sockets = new ArrayList<>();
    private boolean closed;

    final class Socket {
        private final Channel channel;
        private @Nullable CompletableFuture<ByteBuf> expected;
        private long since;

        private Socket(InetSocketAddress local) {
            channel = loop.udp(local, packet -> {
                CompletableFuture<ByteBuf> waiting = expected;
                expected = null;
                if (waiting != null) {
                    waiting.complete(packet.content());
                }
            });
        }

        void send(byte[] bytes, InetSocketAddress to) {
            Object unused = channel.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(bytes), to));
        }

        /** The bytes last only while the future completes. */
        CompletableFuture<ByteBuf> receive() {
            since = System.nanoTime();
            expected = new CompletableFuture<>();
            return expected;
        }

        /** Fails unless the answer passes a test. */
        CompletableFuture<?> expect(Predicate<ByteBuf> right) {
            return receive().thenAccept(answer -> {
                if (!right.test(answer)) {
                    throw new IllegalStateException(
                            "An unexpected datagram of " + answer.readableBytes() + " bytes came.");
                }
            });
        }

        private void giveUpIfLate() {
            CompletableFuture<ByteBuf> waiting = expected;
            if (waiting != null && System.nanoTime() - since > TIMEOUT_NANOS) {
                expected = null;
                waiting.completeExceptionally(new TimeoutException("A datagram did not come in 5 s."));
            }
        }
    }

    DatagramSockets(ClientEventLoop loop, int count, IntFunction<InetSocketAddress> addresses) {
        this.loop = loop;
        IntStream.range(0, count).forEach(index -> sockets.add(new Socket(addresses.apply(index))));
        loop.run(this::watch);
    }

    Socket socket(int index) {
        return sockets.get(index);
    }

    /** Each socket asks in turn. Stopping the load closes them. */
    Subscription ask(OperationStats stats, InetSocketAddress server, byte[] question, Predicate<ByteBuf> right) {
        Subscription load = Loads.flatOut(loop, stats, sockets.size(), index -> {
            socket(index).send(question, server);
            return socket(index).expect(right);
        });
        return Loads.together(load, this::close);
    }

    @Override
    public void close() {
        loop.run(() -> closed = true);
        sockets.forEach(socket -> socket.channel.close().syncUninterruptibly());
    }

    private void watch() {
        if (!closed) {
            sockets.forEach(Socket::giveUpIfLate);
            loop.after(TIMEOUT_NANOS / 5, this::watch);
        }
    }
}
