package dev.rejoin.natneg.adapter.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.natneg.relay.RelayAdmission;
import dev.rejoin.natneg.relay.RelayTokenBucket;
import dev.rejoin.platform.limit.Limits;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes datagrams between the two sides of one relay. All its sockets share a thread, so it needs no lock. */
@ChannelHandler.Sharable
final class RelayForwarder extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final Logger log = LoggerFactory.getLogger(RelayForwarder.class);
    /** The IPv4 and UDP headers. Counting them caps a flood of tiny datagrams too. */
    private static final int HEADER_BYTES = 28;

    private final RelayAdmission admission;
    private final RelayMeters meters;
    private final Clock clock;
    private final int maxBytes;
    private final Side first;
    private final Side second;

    private static final class Side {
        final RelayTokenBucket bandwidth;

        @Nullable
        InetSocketAddress address;
        /** The socket at which this side bound, and from which it expects its datagrams. */
        @Nullable
        Channel socket;

        boolean unflushed;
        volatile long heardAt;

        Side(int bytesPerSecond, long now) {
            bandwidth = new RelayTokenBucket(bytesPerSecond);
            heardAt = now;
        }

        void flush() {
            if (unflushed && socket != null) {
                unflushed = false;
                socket.flush();
            }
        }
    }

    RelayForwarder(RelayAdmission admission, Limits limits, RelayMeters meters, Clock clock) {
        this.admission = admission;
        this.meters = meters;
        this.clock = clock;
        this.maxBytes = limits.of(Limit.RELAY_DATAGRAM_BYTES);
        this.first = new Side(limits.of(Limit.RELAY_BYTES_PER_SECOND), clock.millis());
        this.second = new Side(limits.of(Limit.RELAY_BYTES_PER_SECOND), clock.millis());
    }

    /** Of the quieter side: once it has gone, its address may be someone else's, however much the other still sends. */
    Duration silence() {
        return Duration.ofMillis(clock.millis() - Math.min(first.heardAt, second.heardAt));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        ByteBuf datagram = packet.content();
        InetSocketAddress sender = packet.sender();
        long now = clock.millis();
        RelayAdmission.Verdict verdict = admission.examine(datagram.nioBuffer(), sender, now);
        if (verdict != null) {
            follow(verdict, context.channel(), sender, now);
            if (!verdict.passes()) {
                return;
            }
        }
        if (datagram.readableBytes() > maxBytes) {
            meters.oversized().increment();
        } else if (datagram.isReadable() && sender.equals(first.address)) {
            forward(datagram, first, second, now);
        } else if (datagram.isReadable() && sender.equals(second.address)) {
            forward(datagram, second, first, now);
        } else {
            meters.junk().increment();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        first.flush();
        second.flush();
    }

    /** A failure with one datagram leaves the relay open. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        meters.unsent().increment();
        log.debug("A datagram could not be relayed", cause);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports to exceptionCaught.
    private void forward(ByteBuf datagram, Side from, Side to, long now) {
        int length = datagram.readableBytes();
        Channel socket = to.socket;
        from.heardAt = now;
        if (socket == null || to.address == null) {
            meters.unpaired().increment();
        } else if (!from.bandwidth.take(length + HEADER_BYTES, now)) {
            meters.rateLimited().increment();
        } else if (!socket.isWritable()) {
            meters.unsent().increment();
        } else {
            socket.write(new DatagramPacket(datagram.retain(), to.address), socket.voidPromise());
            to.unflushed = true;
            meters.forwarded().increment();
            meters.bytes().increment(length);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // As above.
    private void follow(RelayAdmission.Verdict verdict, Channel socket, InetSocketAddress sender, long now) {
        (verdict.equals(RelayAdmission.Verdict.DROP) ? meters.junk() : meters.binding()).increment();
        if (verdict.side() != RelayAdmission.Verdict.NEITHER) {
            Side side = verdict.side() == 0 ? first : second;
            Side other = verdict.side() == 0 ? second : first;
            side.flush();
            side.address = sender;
            side.socket = socket;
            side.heardAt = now;
            if (sender.equals(other.address)) {
                other.address = null;
            }
        }
        String reply = verdict.reply();
        if (reply != null && socket.isWritable()) {
            socket.writeAndFlush(
                    new DatagramPacket(Unpooled.copiedBuffer(reply, US_ASCII), sender), socket.voidPromise());
        }
    }
}
