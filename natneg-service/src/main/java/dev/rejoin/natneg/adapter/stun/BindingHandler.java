package dev.rejoin.natneg.adapter.stun;

import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.wire.stun.StunCodec;
import dev.rejoin.wire.stun.StunMessage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers Binding requests. Whatever else arrives is counted and gets no reply, so two servers cannot echo. */
@ChannelHandler.Sharable
final class BindingHandler extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final Logger log = LoggerFactory.getLogger(BindingHandler.class);

    private final RateLimiter limiter;
    private final Counter answered;
    private final Counter junk;
    private final Counter rateLimited;
    private final Counter unsent;

    BindingHandler(RateLimiter limiter, MeterRegistry meters) {
        this.limiter = limiter;
        this.answered = counter(meters, "answered");
        this.junk = counter(meters, "junk");
        this.rateLimited = counter(meters, "rate-limited");
        this.unsent = counter(meters, "unsent");
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener is what looks at the result.
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        StunMessage message = StunCodec.decode(packet.content().nioBuffer()).orElse(null);
        if (!(message instanceof StunMessage.BindingRequest request)) {
            junk.increment();
        } else if (!limiter.tryTake(Rate.STUN_PER_ADDRESS, packet.sender().getAddress())) {
            rateLimited.increment();
        } else if (!context.channel().isWritable()) {
            // The client asks again, whereas a queue of answers could grow without bound.
            unsent.increment();
        } else {
            byte[] answer = StunCodec.encode(request.answer(packet.sender()));
            context.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(answer), packet.sender()))
                    .addListener(write -> (write.isSuccess() ? answered : unsent).increment());
        }
    }

    /** Everyone shares this socket, so no failure closes it. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        junk.increment();
        log.debug("A STUN datagram could not be read", cause);
    }

    private static Counter counter(MeterRegistry meters, String outcome) {
        return meters.counter("rejoin.stun.datagrams", "outcome", outcome);
    }
}
