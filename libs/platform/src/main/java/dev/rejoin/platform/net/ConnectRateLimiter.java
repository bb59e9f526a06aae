package dev.rejoin.platform.net;

import dev.rejoin.contracts.limit.TcpLimits;
import dev.rejoin.platform.limit.RateLimiter;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;

/** Resets the connections of an address that opens too many, before they reach an event loop or a handler. */
final class ConnectRateLimiter extends ChannelInboundHandlerAdapter {
    private final RateLimiter limiter;
    private final Runnable refused;

    ConnectRateLimiter(RateLimiter limiter, Runnable refused) {
        this.limiter = limiter;
        this.refused = refused;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        SocketChannel connection = (SocketChannel) accepted;
        if (limiter.tryTake(
                TcpLimits.NEW_CONNECTIONS_PER_ADDRESS,
                connection.remoteAddress().getAddress())) {
            context.fireChannelRead(connection);
            return;
        }
        refused.run();
        try {
            // A reset leaves nothing waiting in the kernel.
            connection.config().setSoLinger(0);
        } finally {
            // The only way to close a channel that has no event loop.
            connection.unsafe().closeForcibly();
        }
    }
}
