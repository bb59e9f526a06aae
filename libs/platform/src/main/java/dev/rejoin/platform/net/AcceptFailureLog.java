package dev.rejoin.platform.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says why a port takes no connections. Netty rests the port for a second after each failure, and so bounds the log. */
public final class AcceptFailureLog extends ChannelInboundHandlerAdapter {
    private static final Logger log = LoggerFactory.getLogger(AcceptFailureLog.class);

    private final boolean passesOn;

    private AcceptFailureLog(boolean passesOn) {
        this.passesOn = passesOn;
    }

    /** For Reactor Netty, whose handler that rests the port passes nothing on. */
    public static void loggedAheadOfAcceptor(Channel listener) {
        listener.pipeline().addFirst(new AcceptFailureLog(true));
    }

    /** The port must be bound, so that this comes after the handler that rests it. */
    public static Channel loggedFor(Channel listener) {
        listener.pipeline().addLast(new AcceptFailureLog(false));
        return listener;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        log.warn(
                "{} takes no connections for a second: {}. If open files have run out, raise 'ulimit -Hn'.",
                context.channel().localAddress(),
                cause.getMessage());
        if (passesOn) {
            context.fireExceptionCaught(cause);
        }
    }
}
