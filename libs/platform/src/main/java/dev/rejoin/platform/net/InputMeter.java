package dev.rejoin.platform.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Counts one connection's input, before and after its decoder: against the address's rate, and as memory held. */
final class InputMeter extends ChannelInboundHandlerAdapter {
    /** A read or a message is work however short it is. */
    private static final int LEAST_COST = 100;

    /** Text that is parsed into short fields takes many times its length. Only short messages wait in that form. */
    private static final int PARSED_GROWTH = 16;

    private static final int LONGEST_PARSED = 4608;

    private final TcpConnection tcpConnection;
    private long sinceLastMessage;

    InputMeter(TcpConnection tcpConnection) {
        this.tcpConnection = tcpConnection;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object read) {
        ByteBuf bytes = (ByteBuf) read;
        if (tcpConnection.admits(LEAST_COST + bytes.readableBytes())) {
            sinceLastMessage += bytes.readableBytes();
            tcpConnection.hold(bytes.readableBytes());
            context.fireChannelRead(bytes);
        } else {
            bytes.release();
        }
    }

    /** The decoder has made a message, which from here on answers for all the bytes read so far. */
    void decoded(Runnable handling) {
        if (tcpConnection.admits(LEAST_COST)) {
            long growth = PARSED_GROWTH * Math.min(sinceLastMessage, LONGEST_PARSED);
            tcpConnection.hold(growth);
            tcpConnection.heard(handling, sinceLastMessage + growth);
            sinceLastMessage = 0;
        }
    }
}
