package dev.rejoin.platform.net;

import dev.rejoin.platform.time.Threads;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** Event loops: epoll where it is there, which reads and writes many datagrams per call, and else NIO. */
public final class EventLoops implements AutoCloseable {
    private static final int DATAGRAMS_PER_READ = 16;
    private static final int ACCEPTED_PER_TURN = 64;

    /** A connection with more than this waiting to be sent counts as a slow reader. */
    private static final WriteBufferWaterMark UNSENT_BYTES = new WriteBufferWaterMark(512 << 10, 1 << 20);

    /** Left to itself, the kernel would hold megabytes for each slow reader. */
    private static final int KERNEL_SEND_BYTES = 128 << 10;

    private static final int KEEPALIVE_SECONDS = 120;

    private final EventLoopGroup loops;

    public EventLoops(String name, int count) {
        loops = new MultiThreadIoEventLoopGroup(
                count,
                Threads.named(name),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /**
     * Opens a port, or any free one for 0. The handler must be sharable, and is only ever called on one thread. A datagram
     * longer than {@code maxBytes} reaches it cut down, but still too long.
     */
    public UdpPort open(BindAddress address, int port, int maxBytes, ChannelHandler handler) throws IOException {
        return open(address, port, maxBytes, DATAGRAMS_PER_READ, handler);
    }

    /** The same for a port of a few senders. Its datagrams come one by one, and making room for many would cost more. */
    public UdpPort openForFew(BindAddress address, int port, int maxBytes, ChannelHandler handler) throws IOException {
        return open(address, port, maxBytes, 1, handler);
    }

    private UdpPort open(BindAddress address, int port, int maxBytes, int perRead, ChannelHandler handler)
            throws IOException {
        int room = maxBytes + 1;
        Bootstrap bootstrap = new Bootstrap()
                .group(loops.next())
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        if (perRead > 1) {
                            // The answers to one read leave in one call.
                            socket.pipeline().addLast(new FlushConsolidationHandler(perRead));
                        }
                        socket.pipeline().addLast(handler);
                        // A second read would mostly find nothing, and the loop comes back if there is more.
                        socket.config()
                                .<FixedRecvByteBufAllocator>getRecvByteBufAllocator()
                                .maxMessagesPerRead(1);
                    }
                })
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES);
        if (Epoll.isAvailable()) {
            bootstrap
                    .channel(EpollDatagramChannel.class)
                    .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, perRead > 1 ? room : 0)
                    .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(room * perRead));
        } else {
            bootstrap
                    .channel(NioDatagramChannel.class)
                    .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(room));
        }
        return new UdpPort(bootstrap, address, port);
    }

    /**
     * For a listener: so many connections in each turn of its event loop. On epoll, Netty takes a new descriptor for a
     * count of bytes, and would stop after one. A busy loop would leave the rest in the kernel's backlog.
     */
    public static RecvByteBufAllocator acceptingUpTo(int connections) {
        return new ServerChannelRecvByteBufAllocator()
                .respectMaybeMoreData(false)
                .maxMessagesPerRead(connections);
    }

    /** @param accepted sees each connection before it has an event loop */
    Channel listen(BindAddress address, int port, ChannelHandler accepted, ChannelHandler connections)
            throws IOException {
        ServerBootstrap bootstrap = new ServerBootstrap();
        if (Epoll.isAvailable()) {
            // Linux would take two hours to notice a peer that has vanished.
            bootstrap
                    .childOption(EpollChannelOption.TCP_KEEPIDLE, KEEPALIVE_SECONDS)
                    .childOption(EpollChannelOption.TCP_KEEPINTVL, KEEPALIVE_SECONDS / 4)
                    .childOption(EpollChannelOption.TCP_USER_TIMEOUT, 2 * KEEPALIVE_SECONDS * 1000);
        }
        ChannelFuture binding = bootstrap
                .group(loops)
                .handler(accepted)
                .option(ChannelOption.RECVBUF_ALLOCATOR, acceptingUpTo(ACCEPTED_PER_TURN))
                .channel(Epoll.isAvailable() ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.SO_SNDBUF, KERNEL_SEND_BYTES)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
                // One small read a turn bounds how long a connection keeps its event loop from the others.
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(64, 512, 4096).maxMessagesPerRead(1))
                .childHandler(connections)
                .bind(address.ip(), port)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            throw new IOException(binding.cause().getMessage(), binding.cause());
        }
        return AcceptFailureLog.loggedFor(binding.channel());
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
}
