package dev.rejoin.gateway.connection;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPromise;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** By when one client must have sent and read, in real time, as that is what a socket's other end lives in. */
final class ConnectionDeadlines {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(75);

    private final Channel channel;
    private final long slowNanos;
    private final Runnable onLateRequest;
    private Future<?> nextCheck;
    private boolean awaitingRequest = true;
    private long readBy;
    private int unfinishedWrites;
    private long writeBy;

    ConnectionDeadlines(Channel channel, int slowSeconds, Runnable onLateRequest) {
        this.channel = channel;
        this.slowNanos = TimeUnit.SECONDS.toNanos(slowSeconds);
        this.onLateRequest = onLateRequest;
        this.readBy = System.nanoTime() + slowNanos;
        this.nextCheck = channel.eventLoop().schedule(this::check, slowNanos, TimeUnit.NANOSECONDS);
    }

    /** A request has begun to arrive, or another slice of its body has. */
    void renewRead() {
        readBy = System.nanoTime() + slowNanos;
    }

    /** The client owes nothing while its request is answered. */
    void suspendRead() {
        awaitingRequest = false;
    }

    void resumeRead(boolean requestBegun) {
        awaitingRequest = true;
        readBy = System.nanoTime() + (requestBegun ? slowNanos : IDLE_NANOS);
    }

    ChannelPromise timed(ChannelPromise write) {
        unfinishedWrites++;
        writeBy = System.nanoTime() + slowNanos;
        return write.addListener(done -> unfinishedWrites--);
    }

    void cancel() {
        nextCheck.cancel(false);
    }

    /** A deadline that is set meanwhile lies beyond the next check, so requests need no timers of their own. */
    private void check() {
        long now = System.nanoTime();
        if (unfinishedWrites > 0 && now - writeBy >= 0) {
            // Or the kernel would go on offering what is unsent.
            channel.config().setOption(ChannelOption.SO_LINGER, 0);
            Object unused = channel.close();
        } else if (awaitingRequest && now - readBy >= 0) {
            onLateRequest.run();
        }
        if (channel.isOpen()) {
            long left = TimerSlack.COARSE.atMost(Math.min(slowNanos, IDLE_NANOS));
            left = unfinishedWrites > 0 ? Math.min(left, writeBy - now) : left;
            left = awaitingRequest ? Math.min(left, readBy - now) : left;
            nextCheck = channel.eventLoop().schedule(this::check, left, TimeUnit.NANOSECONDS);
        }
    }
}
