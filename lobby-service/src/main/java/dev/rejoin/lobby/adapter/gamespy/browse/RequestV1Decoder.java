package dev.rejoin.lobby.adapter.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.browse.ListRequestV1;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.timeout.IdleStateEvent;

/** Gathers all that a browser of version 1 says into one text. gslist sends no {@code \final\}, so silence ends it too. */
final class RequestV1Decoder extends SimpleChannelInboundHandler<ByteBuf> {
    private final int maxBytes;
    private String received = "";
    private boolean passedOn;

    RequestV1Decoder(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        if (passedOn) {
            return;
        }
        if (received.length() + bytes.readableBytes() > maxBytes) {
            throw new TooLongFrameException();
        }
        received += bytes.toString(ISO_8859_1);
        if (ListRequestV1.isComplete(received)) {
            passOn(context);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        boolean silent = event instanceof IdleStateEvent || event instanceof ChannelInputShutdownEvent;
        if (silent && !passedOn && ListRequestV1.parse(received).isPresent()) {
            passOn(context);
        }
        context.fireUserEventTriggered(event);
    }

    private void passOn(ChannelHandlerContext context) {
        passedOn = true;
        context.fireChannelRead(received);
    }
}
