package dev.rejoin.gateway.connection;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.AttributeKey;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import reactor.netty.Connection;
import reactor.netty.NettyPipeline;

/**
 * Stands between the HTTP codec and Reactor Netty. It passes a request on only when it is whole and the answer to the
 * last has left this process, so a slow client costs its own share and no more.
 */
public final class ClientConnection extends ChannelInboundHandlerAdapter {
    public static final String ATTRIBUTE = "rejoin.connection";

    private static final Logger log = LoggerFactory.getLogger(ClientConnection.class);
    private static final AttributeKey<ClientConnection> KEY = AttributeKey.valueOf(ClientConnection.class, "client");

    /** More than an ordinary request has. What goes beyond counts against the address. */
    private static final int FREE_REQUEST_BYTES = 4096;

    /** Some old clients end a body with a line break. That is no request, and gets no answer. */
    private static final int STRAY_BYTES = 2;

    private static final int MAX_DISCARDED_BYTES = 16 << 20;

    private final Channel channel;
    private final InetAddress peer;
    private final boolean capped;
    private final HeldBytes heldRequests;
    private final RefusalCounter refusals;
    private final RequestQueue queue;
    private final ResponseWriter writer;
    private final int slowSeconds;
    private final ConnectionDeadlines deadlines;
    private volatile String requestId = "";
    private volatile byte[] body = RequestQueue.NO_BODY;
    private volatile boolean resting;
    private boolean busy;
    private boolean oldVersion;
    private boolean lastAnswer;
    private boolean halfClosed;
    private boolean polling;
    private long arrived;

    ClientConnection(
            Channel channel,
            ConnectionQuotas quotas,
            ConnectionQuotas.Share share,
            Limits limits,
            RefusalCounter refusals) {
        this.channel = channel;
        this.peer = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        this.capped = share.isCapped();
        this.heldRequests = new HeldBytes(quotas, share);
        this.refusals = refusals;
        this.queue = new RequestQueue(limits);
        this.slowSeconds = limits.of(Limit.HTTP_SLOW_SECONDS);
        HeldBytes heldAnswer = new HeldBytes(quotas, share);
        this.deadlines = new ConnectionDeadlines(channel, slowSeconds, this::refuseLateRequest);
        this.writer = new ResponseWriter(this, deadlines, heldAnswer, refusals);
        channel.attr(KEY).set(this);
        Object unused = channel.closeFuture().addListener(closed -> {
            deadlines.cancel();
            heldRequests.release();
            heldAnswer.release();
            quotas.leave(share);
        });
    }

    /** For the filters, the first of which has put it among the attributes. */
    public static ClientConnection required(ServerWebExchange exchange) {
        return exchange.getRequiredAttribute(ATTRIBUTE);
    }

    /** Null for a request to another port, such as a management server's. */
    public static @Nullable ClientConnection of(ServerWebExchange exchange) {
        Connection request = ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest());
        return request.channel().attr(KEY).get();
    }

    public InetAddress peer() {
        return peer;
    }

    /** Of the request that is being answered. */
    public String requestId() {
        return requestId;
    }

    /** Of the request that is being answered. */
    public byte[] body() {
        return body;
    }

    public EventLoop loop() {
        return channel.eventLoop();
    }

    /** Makes the next request wait for a second. A proxy is spared, as its next request is another player's. */
    public void restAfterAnswer() {
        resting = capped;
    }

    /** A client that has stopped sending is still owed its answers, but no poll waits for it. Call it on the loop. */
    public void markAsPoll() {
        polling = true;
        closeIfHalfClosed();
    }

    /** Adds to an answer whose head is sent. Call it on the loop. The task runs once the bytes have left this process. */
    public void sendPart(byte[] part, Runnable written) {
        ChannelFuture write = writer.writePart(channel, part);
        if (write.isSuccess()) {
            written.run();
        } else {
            Object unused = write.addListener(done -> {
                if (done.isSuccess()) {
                    written.run();
                }
            });
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext ignored, Object message) {
        int slices = queue.bodyBytes() / ResponseWriter.SLICE_BYTES;
        try {
            queue.add((HttpObject) message);
            if (queue.bodyBytes() / ResponseWriter.SLICE_BYTES > slices) {
                // As for an answer, each slice has its own deadline, so that a slow line can upload a large save.
                deadlines.renewRead();
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    /** Not sooner, so that all requests of one burst count as sent ahead. */
    @Override
    public void channelReadComplete(ChannelHandlerContext read) {
        passOnNext();
        // Reactor Netty asks for no more until it has seen a request. The queue bounds what is kept.
        channel.config().setAutoRead(true);
        read.fireChannelReadComplete();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext triggered, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            halfClosed = true;
            passOnNext();
        }
        triggered.fireUserEventTriggered(event);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ignored, Throwable cause) {
        log.debug("A connection failed", cause);
        close();
    }

    static String newRequestId() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    void addTo(ChannelPipeline pipeline) {
        // Before the codec, bytes can still be counted and dropped.
        pipeline.addBefore(NettyPipeline.HttpCodec, null, new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext read, Object bytes) {
                if (count(((ByteBuf) bytes).readableBytes())) {
                    read.fireChannelRead(bytes);
                } else {
                    ReferenceCountUtil.release(bytes);
                }
            }
        });
        pipeline.addBefore(NettyPipeline.HttpTrafficHandler, null, RequestMender.INSTANCE);
        pipeline.addBefore(NettyPipeline.HttpTrafficHandler, null, writer);
        pipeline.addBefore(NettyPipeline.HttpTrafficHandler, null, this);
    }

    /** Reactor Netty takes every client for HTTP/1.1 with keep-alive, so that closing is decided here alone. */
    void completeHead(HttpResponse head) {
        ResponseWriter.stamp(head, requestId);
        lastAnswer |= !channel.parent().isActive();
        if (oldVersion) {
            lastAnswer |= HttpUtil.isTransferEncodingChunked(head);
            head.setProtocolVersion(HttpVersion.HTTP_1_0).headers().remove(HttpHeaderNames.TRANSFER_ENCODING);
        }
        if (lastAnswer || oldVersion) {
            head.headers()
                    .set(HttpHeaderNames.CONNECTION, lastAnswer ? HttpHeaderValues.CLOSE : HttpHeaderValues.KEEP_ALIVE);
        }
    }

    void answered() {
        polling = false;
        body = RequestQueue.NO_BODY;
        if (resting && !lastAnswer) {
            resting = false;
            Object unused = loop().schedule(this::answered, 1, TimeUnit.SECONDS);
            return;
        }
        if (arrived == 0) {
            heldRequests.release();
        }
        busy = false;
        deadlines.resumeRead(arrived > 0);
        if (lastAnswer && arrived > 0 && queue.isClosed() && !halfClosed) {
            // Closing on unread bytes would reset the connection, and the client could lose the answer.
            Object unused = ((DuplexChannel) channel).shutdownOutput();
        } else if (lastAnswer) {
            close();
        } else if (arrived > 0 || halfClosed || !queue.isEmpty()) {
            // As a task, so that Reactor Netty is done with the last request.
            loop().execute(this::passOnNext);
        }
    }

    /** Says whether the bytes are to be decoded. */
    private boolean count(int bytes) {
        if (arrived == 0 && !queue.isClosed()) {
            deadlines.renewRead();
        }
        arrived += bytes;
        if (queue.isClosed()) {
            if (arrived > MAX_DISCARDED_BYTES) {
                close();
            }
        } else if (arrived > FREE_REQUEST_BYTES && channel.isActive()) {
            try {
                heldRequests.hold(bytes);
            } catch (Refusal refusal) {
                queue.refuse(refusal);
            }
        }
        return !queue.isClosed();
    }

    private void passOnNext() {
        if (!busy && !lastAnswer && channel.isActive()) {
            RequestQueue.Item next = queue.poll();
            if (next != null) {
                passOn(next);
            } else if (queue.takeExpectContinue()) {
                Object unused = channel.pipeline()
                        .context(writer)
                        .writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
            }
        }
        closeIfHalfClosed();
    }

    private void passOn(RequestQueue.Item item) {
        busy = true;
        deadlines.suspendRead();
        requestId = newRequestId();
        lastAnswer = queue.isClosed() && queue.isEmpty();
        HttpRequest head = item.head();
        ChannelHandlerContext context = channel.pipeline().context(this);
        if (head == null) {
            // Nothing of it is kept, and the address's other uploads should not wait for the connection to close.
            heldRequests.release();
            Refusal refusal = requireNonNull(item.refusal());
            Object unused = context.writeAndFlush(
                    queue.isWithinStatsUpload()
                            ? refusals.countedUploadRefusal(refusal)
                            : refusals.countedProblem(refusal));
            return;
        }
        if (queue.isEmpty() && !queue.isWithinRequest()) {
            arrived = 0;
        }
        body = item.body();
        oldVersion = head.protocolVersion().compareTo(HttpVersion.HTTP_1_1) < 0;
        head.setProtocolVersion(HttpVersion.HTTP_1_1).headers().remove(HttpHeaderNames.CONNECTION);
        context.fireChannelRead(head).fireChannelRead(LastHttpContent.EMPTY_LAST_CONTENT);
    }

    private void refuseLateRequest() {
        if (arrived > STRAY_BYTES && !queue.isClosed()) {
            queue.refuse(Refusal.invalid(
                    "The request did not arrive whole within " + slowSeconds + " s, plus as much for each 64 KiB."));
            passOnNext();
        } else {
            close();
        }
    }

    private void closeIfHalfClosed() {
        if (halfClosed && (busy ? polling : lastAnswer || queue.isEmpty())) {
            close();
        }
    }

    private void close() {
        Object unused = channel.close();
    }
}
