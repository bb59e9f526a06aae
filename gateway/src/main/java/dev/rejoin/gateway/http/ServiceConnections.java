package dev.rejoin.gateway.http;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.pool.AbstractChannelPoolHandler;
import io.netty.channel.pool.FixedChannelPool;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.AttributeKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Kept-open connections to the services' replicas. Each event loop has its own. */
@Component
public class ServiceConnections {
    private static final int MAX_PER_REPLICA = 512;

    /** More than the slowed logins that can wait at once, which could otherwise take all of one loop's. */
    private static final int LEAST_PER_LOOP = 128;

    private static final int MAX_WAITING = 4096;
    private static final int MAX_ANSWER_BYTES = 64 << 20;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration WAIT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(15);

    /** Shorter than the services' keep-alive, so that they never close a connection as we use it. */
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private static final AttributeKey<Line> LINE = AttributeKey.valueOf(Line.class, "line");

    private final Transport transport;
    private final Map<Key, FixedChannelPool> pools = new ConcurrentHashMap<>();
    private final SingletonSupplier<SslContext> tls = SingletonSupplier.of(ServiceConnections::clientTls);

    private record Key(EventLoop loop, URI replica) {}

    /** The headers are the call's own from here on. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares calls.
    public record Call(HttpMethod method, String target, HttpHeaders headers, byte[] body) {}

    ServiceConnections(Transport transport) {
        this.transport = transport;
    }

    /** Completes on the loop. It fails with a {@link TimeoutException} if the replica is too slow. */
    public CompletableFuture<Reply> send(EventLoop loop, URI replica, Call call) {
        FixedChannelPool pool = pools.computeIfAbsent(new Key(loop, replica), this::newPool);
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        io.netty.util.concurrent.Future<Channel> acquiring = pool.acquire();
        Object unused = acquiring.addListener(acquired -> {
            if (acquired.isSuccess()) {
                call.headers().set(HttpHeaderNames.HOST, replica.getRawAuthority());
                acquiring.getNow().attr(LINE).get().send(pool, call, reply);
            } else {
                reply.completeExceptionally(acquired.cause());
            }
        });
        return reply;
    }

    private FixedChannelPool newPool(Key key) {
        String host = key.replica().getHost().replaceAll("[\\[\\]]", "");
        boolean secure = key.replica().getScheme().equals("https");
        int port = key.replica().getPort() >= 0 ? key.replica().getPort() : secure ? 443 : 80;
        return new FixedChannelPool(
                transport
                        .client(key.loop())
                        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) CONNECT_TIMEOUT.toMillis())
                        .remoteAddress(host, port),
                new AbstractChannelPoolHandler() {
                    @Override
                    public void channelCreated(Channel channel) {
                        if (secure) {
                            channel.pipeline().addLast(tls.obtain().newHandler(channel.alloc(), host, port));
                        }
                        Line line = new Line(channel);
                        channel.attr(LINE).set(line);
                        channel.pipeline()
                                .addLast(
                                        new HttpClientCodec(4096, 16_384, MAX_ANSWER_BYTES),
                                        new HttpObjectAggregator(MAX_ANSWER_BYTES),
                                        line);
                    }
                },
                channel -> channel.eventLoop()
                        .newSucceededFuture(channel.attr(LINE).get().isUsable()),
                FixedChannelPool.AcquireTimeoutAction.FAIL,
                WAIT_TIMEOUT.toMillis(),
                Math.max(LEAST_PER_LOOP, MAX_PER_REPLICA / transport.count()),
                MAX_WAITING,
                /* releaseHealthCheck= */ true);
    }

    private static SslContext clientTls() {
        try {
            return SslContextBuilder.forClient()
                    .endpointIdentificationAlgorithm("HTTPS")
                    .build();
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One connection, with one call at a time. */
    private static final class Line extends SimpleChannelInboundHandler<FullHttpResponse> {
        private final Channel channel;
        private @Nullable Pending pending;
        private long usedAt = System.nanoTime();

        private record Pending(FixedChannelPool pool, CompletableFuture<Reply> reply, Future<?> timeout) {}

        Line(Channel channel) {
            this.channel = channel;
        }

        boolean isUsable() {
            return channel.isActive() && System.nanoTime() - usedAt < IDLE_NANOS;
        }

        void send(FixedChannelPool pool, Call call, CompletableFuture<Reply> reply) {
            pending = new Pending(
                    pool,
                    reply,
                    channel.eventLoop()
                            .schedule(
                                    () -> fail(new TimeoutException()),
                                    ANSWER_TIMEOUT.toNanos(),
                                    TimeUnit.NANOSECONDS));
            Object unused = channel.writeAndFlush(
                    new DefaultFullHttpRequest(
                            HttpVersion.HTTP_1_1,
                            call.method(),
                            call.target(),
                            Unpooled.wrappedBuffer(call.body()),
                            call.headers(),
                            EmptyHttpHeaders.INSTANCE),
                    channel.voidPromise());
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpResponse answer) {
            if (answer.decoderResult().isFailure()) {
                fail(new IOException(answer.decoderResult().cause()));
                return;
            }
            if (pending == null || !HttpUtil.isKeepAlive(answer)) {
                Object unused = channel.close();
            }
            HttpHeaders headers =
                    answer.headers().remove(HttpHeaderNames.CONNECTION).remove("Keep-Alive");
            Reply reply = new Reply(answer.status().code(), headers, ByteBufUtil.getBytes(answer.content()));
            finish(waiting -> waiting.complete(reply));
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            fail(new ClosedChannelException());
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            fail(new IOException(cause));
        }

        private void fail(Exception cause) {
            Object unused = channel.close();
            finish(waiting -> waiting.completeExceptionally(cause));
        }

        private void finish(Consumer<CompletableFuture<Reply>> outcome) {
            Pending done = pending;
            pending = null;
            if (done != null) {
                usedAt = System.nanoTime();
                done.timeout().cancel(false);
                Object unused = done.pool().release(channel);
                outcome.accept(done.reply());
            }
        }
    }
}
