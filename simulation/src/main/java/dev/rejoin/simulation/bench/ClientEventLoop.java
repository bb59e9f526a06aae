package dev.rejoin.simulation.bench;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.platform.time.Threads;
import dev.rejoin.simulation.SimulationException;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.PrimitiveIterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;

/** One thread for simulated clients and their sockets, so that they need no locks and take at most one core. */
final class ClientEventLoop implements AutoCloseable {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final EventLoopGroup group = new MultiThreadIoEventLoopGroup(
            1, Threads.named("bench"), Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());

    /** An address of 127.0.0.0/8, so that each client has its own and meets the limits as a player would. */
    static InetSocketAddress address(int network, int number) {
        return new InetSocketAddress(
                "127.%d.%d.%d".formatted(network + number / 62_500, number / 250 % 250, number % 250 + 1), 0);
    }

    Bootstrap tcp() {
        return new Bootstrap()
                .group(group)
                .channel(Epoll.isAvailable() ? EpollSocketChannel.class : NioSocketChannel.class);
    }

    /** Call it from another thread. */
    Channel udp(InetSocketAddress local, Consumer<DatagramPacket> receiver) {
        return new Bootstrap()
                .group(group)
                .channel(Epoll.isAvailable() ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(8192))
                .handler(new SimpleChannelInboundHandler<DatagramPacket>() {
                    @Override
                    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
                        receiver.accept(packet);
                    }
                })
                .bind(local)
                .syncUninterruptibly()
                .channel();
    }

    void after(long nanos, Runnable task) {
        Object unused = group.schedule(task, nanos, TimeUnit.NANOSECONDS);
    }

    /** Starts something on this thread, and waits for its end on the caller's. */
    <T> T await(Supplier<CompletableFuture<T>> work) {
        try {
            return completedFuture(work)
                    .thenComposeAsync(Supplier::get, group)
                    .orTimeout(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            throw new SimulationException(
                    "The benchmark cannot go on: " + NestedExceptionUtils.getMostSpecificCause(e), e);
        }
    }

    void run(Runnable task) {
        await(() -> {
            task.run();
            return completedFuture(true);
        });
    }

    /** Does a step for each of some numbers, a few at a time. */
    void each(int from, int to, IntFunction<CompletableFuture<?>> step) {
        PrimitiveIterator.OfInt numbers = IntStream.range(from, to).iterator();
        await(() -> CompletableFuture.allOf(
                Stream.generate(() -> drain(numbers, step)).limit(8).toArray(CompletableFuture[]::new)));
    }

    /** Holds up the caller while this thread goes on. */
    void waitFor(Duration time) {
        delay(time).join();
    }

    /** Holds up the caller for as long as something holds on this thread. */
    void waitWhile(BooleanSupplier condition) {
        while (await(() -> completedFuture(condition.getAsBoolean()))) {
            waitFor(Duration.ofMillis(100));
        }
    }

    /** Completes on this thread. */
    CompletableFuture<Boolean> delay(Duration time) {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        after(time.toNanos(), () -> over.complete(true));
        return over;
    }

    @Override
    public void close() {
        group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private CompletableFuture<Boolean> drain(PrimitiveIterator.OfInt numbers, IntFunction<CompletableFuture<?>> step) {
        return numbers.hasNext()
                ? step.apply(numbers.nextInt()).thenComposeAsync(done -> drain(numbers, step), group)
                : completedFuture(true);
    }
}
