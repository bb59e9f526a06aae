package dev.rejoin.platform.net;

import dev.rejoin.platform.time.Threads;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** Event loops: epoll where it is there, which reads and writes many datagrams per call, and else NIO. */
public final class EventLoops implements AutoCloseable {
    private static final int DATAGRAMS_PER_READ = 16;

    /** A connection with more than this waiting to be sent counts as a slow reader. */
    private static final WriteBufferWaterMark UNSENT_BYTES = new WriteBufferWaterMark(512 << 10, 1 << 20);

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
        int room = maxBytes + 1;
        Bootstrap bootstrap = new Bootstrap()
                .group(loops.next())
                .handler(handler)
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES);
        if (Epoll.isAvailable()) {
            bootstrap
                    .channel(EpollDatagramChannel.class)
                    .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, room)
                    .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(room * DATAGRAMS_PER_READ));
        } else {
            bootstrap
                    .channel(NioDatagramChannel.class)
                    .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(room));
        }
        return new UdpPort(bootstrap, address, port);
    }

    Channel listen(BindAddress address, int port, ChannelHandler connections) throws IOException {
        ChannelFuture binding = new ServerBootstrap()
                .group(loops)
                .channel(
                        Epoll.isAvailable()
                                ? io.netty.channel.epoll.EpollServerSocketChannel.class
                                : NioServerSocketChannel.class)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
                // Small reads bound how many messages one read can bring.
                .childOption(ChannelOption.RECVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator(64, 512, 4096))
                .childHandler(connections)
                .bind(address.ip(), port)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            throw new IOException(binding.cause().getMessage(), binding.cause());
        }
        return binding.channel();
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
}
