package dev.rejoin.platform.net;

import dev.rejoin.platform.error.Refusal;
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
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One TCP connection. Whatever it does wrong, from flooding to stalling, closes it and disturbs no other. */
public final class Conversation {
    /** Until a dialogue allows more, which it should once it knows that it has a real client. */
    static final Duration FIRST_PATIENCE = Duration.ofSeconds(30);

    private static final Logger log = LoggerFactory.getLogger(Conversation.class);
    private static final int PAUSE_AT = 16;
    private static final int MAX_WAITING = 4096;
    private static final Duration TIME_TO_FLUSH = Duration.ofSeconds(30);

    private final Channel channel;
    private final InetSocketAddress remote;
    private final InetSocketAddress local;
    private final Executor workers;
    private final Clock clock;
    private final Consumer<String> dropped;
    private final Deque<Runnable> waiting = new ArrayDeque<>(2);
    private @Nullable CompletableFuture<Runnable> awaited;
    private boolean working;
    private volatile boolean closing;
    private volatile Duration patience = FIRST_PATIENCE;
    private volatile Instant lastHeard;

    Conversation(Channel channel, Executor workers, Clock clock, Consumer<String> dropped) {
        this.channel = channel;
        this.remote = (InetSocketAddress) channel.remoteAddress();
        this.local = (InetSocketAddress) channel.localAddress();
        this.workers = workers;
        this.clock = clock;
        this.dropped = dropped;
        this.lastHeard = clock.instant();
    }

    public InetSocketAddress remote() {
        return remote;
    }

    public InetSocketAddress local() {
        return local;
    }

    /** For framing and ciphers. A decoder that throws closes the connection. */
    public ChannelPipeline pipeline() {
        return channel.pipeline();
    }

    /** One write, from any thread: a byte array, or whatever the pipeline encodes. */
    public void send(Object message) {
        if (!channel.isWritable() && channel.isActive()) {
            drop("slow-reader");
        } else if (!closing) {
            Object unused = channel.writeAndFlush(
                            message instanceof byte[] bytes ? Unpooled.wrappedBuffer(bytes) : message)
                    .addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
        }
    }

    /** Closes once what was sent is out. The dialogue gets no further message. */
    public void close() {
        closing = true;
        closeIfSilentFor(TIME_TO_FLUSH);
        Object unused = channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }

    /** Closes at once, and counts the reason, which must be one of a fixed few. */
    public void drop(String reason) {
        if (channel.isOpen()) {
            dropped.accept(reason);
        }
        closing = true;
        Object unused = channel.close();
    }

    /** How long, from now on, the client may go without a whole message. Bytes that trickle in do not count. */
    public void closeIfSilentFor(Duration time) {
        lastHeard = clock.instant();
        patience = time;
    }

    /** Runs something in turn with the dialogue's calls, unless the connection is closing. */
    public void later(Runnable task) {
        if (enqueue(() -> {
                    if (!closing) {
                        task.run();
                    }
                })
                > MAX_WAITING) {
            drop("flood");
        }
    }

    /**
     * From a dialogue's call: waits for slow work without holding a thread. The next call is {@code then}, even if the
     * work fails or the connection ends meanwhile.
     */
    public void resumeAfter(CompletableFuture<?> work, Runnable then) {
        awaited = work.handle((result, failure) -> then);
    }

    void heard(Runnable handling) {
        if (!closing) {
            lastHeard = clock.instant();
            later(handling);
        }
    }

    void ended(Runnable last) {
        enqueue(() -> {
            closing = true;
            last.run();
        });
    }

    void closeIfSilent(Instant now) {
        if (now.isAfter(lastHeard.plus(patience))) {
            drop("silent");
        }
    }

    private synchronized int enqueue(Runnable task) {
        waiting.add(task);
        if (waiting.size() == PAUSE_AT) {
            channel.config().setAutoRead(false);
        }
        if (!working) {
            working = true;
            workers.execute(this::work);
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
            log.error("A connection to port {} failed", local.getPort(), e);
            drop("internal");
        } finally {
            CompletableFuture<Runnable> slowWork = awaited;
            awaited = null;
            if (slowWork == null) {
                carryOn();
            } else {
                Object unused = slowWork.thenAccept(this::carryOnWith);
            }
        }
    }

    private synchronized void carryOnWith(Runnable first) {
        waiting.addFirst(first);
        carryOn();
    }

    private synchronized Runnable next() {
        return waiting.remove();
    }

    private synchronized void carryOn() {
        working = !waiting.isEmpty();
        if (working) {
            workers.execute(this::work);
        } else if (channel.isOpen() && !channel.config().isAutoRead()) {
            channel.eventLoop().execute(this::readOn);
        }
    }

    /** Asking epoll to read after the client's end closes the channel, with answers still unsent. */
    private synchronized void readOn() {
        boolean inputEnded = channel instanceof DuplexChannel duplex && duplex.isInputShutdown();
        if (channel.isOpen() && !inputEnded && waiting.size() < PAUSE_AT) {
            channel.config().setAutoRead(true);
        }
    }
}
