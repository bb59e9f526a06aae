package dev.rejoin.platform.net;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.TcpLimits;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.socket.DuplexChannel;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One TCP connection. Whatever it does wrong, from flooding to stalling, closes it and disturbs no other. */
public final class TcpConnection {
    /** Until a handler allows more, which it should once it knows that it has a real client. */
    static final Duration INITIAL_IDLE_TIMEOUT = Duration.ofSeconds(30);

    private static final int PAUSE_AT = 16;
    private static final int MAX_WAITING = 4096;
    private static final Duration TIME_TO_FLUSH = Duration.ofSeconds(30);

    /** What Netty's bookkeeping adds to a write. */
    private static final int BYTES_PER_WRITE = 128;

    private final Channel channel;
    private final InetSocketAddress remote;
    private final int localPort;
    private final Shared shared;
    private final FairWorkerPool.Sender sender;
    private final BufferBudget.Account buffered;
    private final Deque<Runnable> waiting = new ArrayDeque<>(2);
    private @Nullable CompletableFuture<Runnable> awaited;
    private boolean working;
    private boolean dropped;
    private volatile boolean closing;
    private volatile Duration idleTimeout = INITIAL_IDLE_TIMEOUT;
    private volatile Instant lastHeard;

    /** What the connections of one port have in common. */
    record Shared(
            FairWorkerPool workers,
            BufferBudget buffers,
            HandlerErrorLog errorLog,
            Limits limits,
            RateLimiter limiter,
            Clock clock,
            Consumer<String> dropped) {}

    /** A task that is left out once the connection is closing. */
    private final class CancellableTask implements Runnable {
        private final Runnable task;
        private final long bytes;

        CancellableTask(Runnable task, long bytes) {
            this.task = task;
            this.bytes = bytes;
        }

        @Override
        public void run() {
            buffered.release(bytes);
            if (!closing) {
                task.run();
            }
        }
    }

    TcpConnection(Channel channel, Shared shared) {
        this.channel = channel;
        this.remote = (InetSocketAddress) channel.remoteAddress();
        this.localPort = ((InetSocketAddress) channel.localAddress()).getPort();
        this.shared = shared;
        this.sender = FairWorkerPool.Sender.of(remote.getAddress(), shared.limits());
        this.lastHeard = shared.clock().instant();
        this.buffered = shared.buffers().open(sender.subscriber(), () -> drop("memory"));
    }

    public InetSocketAddress remote() {
        return remote;
    }

    /** For framing and ciphers. A decoder that throws closes the connection. */
    public ChannelPipeline pipeline() {
        return channel.pipeline();
    }

    /** One write, from any thread. */
    public void send(byte[] message) {
        if (!channel.isActive()) {
            return;
        }
        if (!channel.isWritable()) {
            drop("slow-reader");
        } else if (!closing) {
            long bytes = (long) message.length + BYTES_PER_WRITE;
            buffered.hold(bytes);
            Object unused = channel.writeAndFlush(Unpooled.wrappedBuffer(message))
                    .addListener(write -> {
                        buffered.release(bytes);
                        if (!write.isSuccess()) {
                            drop("reset");
                        }
                    });
        }
    }

    /** Closes once what was sent is out. The handler gets no further message. */
    public void close() {
        closing = true;
        closeIfSilentFor(TIME_TO_FLUSH);
        if (channel.isActive()) {
            Object unused = channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }
    }

    /** Closes at once, and counts the reason, which must be one of a fixed few. */
    public void drop(String reason) {
        if (discard() && channel.isOpen()) {
            shared.dropped().accept(reason);
        }
        buffered.close();
        Object unused = channel.close();
    }

    /** How long, from now on, the client may go without a whole message. Bytes that trickle in do not count. */
    public void closeIfSilentFor(Duration time) {
        lastHeard = shared.clock().instant();
        idleTimeout = time;
    }

    /** Runs something in turn with the handler's calls, unless the connection is closing. */
    public void later(Runnable task) {
        later(task, 0);
    }

    /**
     * From a handler's call: waits for slow work without holding a thread. The next call is {@code then}, even if the
     * work fails or the connection ends meanwhile.
     */
    public void resumeAfter(CompletableFuture<?> work, Runnable then) {
        awaited = work.handle((result, failure) -> then);
    }

    FairWorkerPool.Sender sender() {
        return sender;
    }

    /** Counts input against the address's rate, and says whether the connection goes on. */
    boolean admits(int cost) {
        boolean within = shared.limiter().tryTake(TcpLimits.INPUT_BYTES_PER_ADDRESS, remote.getAddress(), cost);
        if (!within) {
            drop("flood");
        }
        return within;
    }

    /** Input that stays in memory until {@link #heard} has dealt with it. */
    void hold(long bytes) {
        buffered.hold(bytes);
    }

    /** @param bytes what is held for this message */
    void heard(Runnable handling, long bytes) {
        if (closing) {
            buffered.release(bytes);
        } else {
            lastHeard = shared.clock().instant();
            later(handling, bytes);
        }
    }

    void ended(Runnable last) {
        enqueue(() -> {
            closing = true;
            buffered.close();
            last.run();
        });
    }

    void closeIfSilent(Instant now) {
        if (now.isAfter(lastHeard.plus(idleTimeout))) {
            drop("silent");
        }
    }

    private void later(Runnable task, long bytes) {
        if (enqueue(new CancellableTask(task, bytes)) > MAX_WAITING) {
            drop("flood");
        }
    }

    /** Lets go of the input that waits. True the first time. */
    private synchronized boolean discard() {
        boolean first = !dropped;
        dropped = true;
        closing = true;
        waiting.removeIf(CancellableTask.class::isInstance);
        return first;
    }

    private synchronized int enqueue(Runnable task) {
        waiting.add(task);
        if (waiting.size() == PAUSE_AT) {
            channel.config().setAutoRead(false);
        }
        if (!working) {
            working = true;
            shared.workers().execute(sender, this::work);
        }
        return waiting.size();
    }

    /** One task a turn, so that a busy connection cannot keep a thread from the others. */
    private void work() {
        try {
            next().run();
        } catch (Refusal refusal) {
            drop(refusal.code().wireName());
        } catch (RuntimeException e) {
            shared.errorLog().log("A connection to port " + localPort + " failed", e);
            drop("internal");
        } finally {
            CompletableFuture<Runnable> slowWork = awaited;
            awaited = null;
            if (slowWork == null) {
                scheduleNext();
            } else {
                Object unused = slowWork.thenAccept(this::scheduleFirst);
            }
        }
    }

    private synchronized void scheduleFirst(Runnable first) {
        waiting.addFirst(first);
        scheduleNext();
    }

    private synchronized Runnable next() {
        return waiting.isEmpty() ? () -> {} : waiting.remove();
    }

    private synchronized void scheduleNext() {
        working = !waiting.isEmpty();
        if (working) {
            shared.workers().execute(sender, this::work);
        } else if (channel.isOpen() && !channel.config().isAutoRead()) {
            channel.eventLoop().execute(this::resumeReading);
        }
    }

    /** Asking epoll to read after the client's end closes the channel, with answers still unsent. */
    private synchronized void resumeReading() {
        boolean inputEnded = channel instanceof DuplexChannel duplex && duplex.isInputShutdown();
        if (channel.isOpen() && !inputEnded && waiting.size() < PAUSE_AT) {
            channel.config().setAutoRead(true);
        }
    }
}
