package dev.rejoin.natneg.stun;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.time.Threads;
import dev.rejoin.wire.stun.StunCodec;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The STUN socket. It is open from construction until {@link #close}. */
@Component
final class StunServer implements AutoCloseable {
    private final EventLoopGroup loop;
    private final List<String> addresses;

    /** Throws an {@link IllegalArgumentException} that names the setting to change. */
    StunServer(Environment environment, RateLimiter limiter, MeterRegistry meters) {
        StunSettings settings = StunSettings.of(environment);
        loop = new MultiThreadIoEventLoopGroup(1, Threads.named("stun"), NioIoHandler.newFactory());
        ChannelFuture binding = new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                // With a byte to spare, an oversized datagram is never cut down to a valid one.
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(StunCodec.MAX_DATAGRAM_BYTES + 1))
                .handler(new BindingHandler(limiter, meters))
                .bind(settings.listen())
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            close();
            throw new IllegalArgumentException(
                    "STUN cannot listen on UDP port %d of %s (%s). Set %s to a free port, or %s to another address."
                            .formatted(
                                    settings.listen().getPort(),
                                    Addresses.format(settings.listen().getAddress()),
                                    requireNonNullElse(
                                            binding.cause().getMessage(),
                                            binding.cause().getClass().getSimpleName()),
                                    StunSettings.PORT,
                                    StunSettings.BIND));
        }
        addresses = settings.announced(((InetSocketAddress) binding.channel().localAddress()).getPort());
    }

    /** Where players reach this server. */
    List<String> addresses() {
        return addresses;
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
}
