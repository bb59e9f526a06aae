package dev.rejoin.platform.net;

import dev.rejoin.contracts.limit.TcpLimits;
import dev.rejoin.platform.limit.Limits;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connections of one TCP port: admits them, and feeds each one's handler. */
final class TcpConnections<M> extends ChannelInitializer<Channel> {
    private static final Logger log = LoggerFactory.getLogger(TcpConnections.class);

    private final Class<M> type;
    private final Function<TcpConnection, TcpHandler<M>> opener;
    private final TcpConnection.Shared shared;
    private final Set<TcpConnection> open = ConcurrentHashMap.newKeySet();
    private final Map<String, Integer> perAddress = new ConcurrentHashMap<>();

    TcpConnections(Class<M> type, Function<TcpConnection, TcpHandler<M>> opener, TcpConnection.Shared shared) {
        this.type = type;
        this.opener = opener;
        this.shared = shared;
    }

    int count() {
        return open.size();
    }

    void closeSilent() {
        Instant now = shared.clock().instant();
        open.forEach(tcpConnection -> tcpConnection.closeIfSilent(now));
    }

    @Override
    protected void initChannel(Channel channel) {
        TcpConnection tcpConnection = new TcpConnection(channel, shared);
        Limits limits = shared.limits();
        String subscriber = tcpConnection.sender().subscriber();
        int fromThere = perAddress.merge(subscriber, 1, Integer::sum);
        open.add(tcpConnection);
        Object unused = channel.closeFuture().addListener(closed -> {
            open.remove(tcpConnection);
            perAddress.computeIfPresent(subscriber, (key, count) -> count == 1 ? null : count - 1);
        });
        if (open.size() > limits.of(TcpLimits.CONNECTIONS_PER_PORT)
                || (fromThere > limits.of(TcpLimits.CONNECTIONS_PER_ADDRESS)
                        && !tcpConnection.sender().exempt())) {
            tcpConnection.drop("too-many");
            return;
        }
        if (OpenFileReserve.isSpare(channel)) {
            tcpConnection.drop("open-files");
            return;
        }
        TcpHandler<M> tcpHandler = opener.apply(tcpConnection);
        InputMeter inputMeter = new InputMeter(tcpConnection);
        channel.pipeline().addFirst(inputMeter).addLast(new Feeder(tcpConnection, inputMeter, tcpHandler));
        tcpConnection.later(tcpHandler::opened);
    }

    private final class Feeder extends ChannelInboundHandlerAdapter {
        private final TcpConnection tcpConnection;
        private final InputMeter inputMeter;
        private final TcpHandler<M> tcpHandler;

        Feeder(TcpConnection tcpConnection, InputMeter inputMeter, TcpHandler<M> tcpHandler) {
            this.inputMeter = inputMeter;
            this.tcpConnection = tcpConnection;
            this.tcpHandler = tcpHandler;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            inputMeter.decoded(() -> tcpHandler.received(type.cast(message)));
        }

        /** A client may stop sending and still wait for its answers. */
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof ChannelInputShutdownEvent) {
                tcpConnection.later(tcpConnection::close);
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            tcpConnection.ended(tcpHandler::closed);
        }

        /** Junk and resets are routine, so only the debug log has their traces. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            log.debug("The connection from {} ends", tcpConnection.remote(), cause);
            tcpConnection.drop(cause instanceof IOException ? "reset" : "junk");
        }
    }
}
