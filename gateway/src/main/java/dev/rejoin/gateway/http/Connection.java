package dev.rejoin.gateway.http;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A client's connection. It takes up a request only once the answer to the last has left this process, and gives each
 * step a deadline, so a slow client costs its own share and no more.
 */
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger log = LoggerFactory.getLogger(Connection.class);
    private static final int IDLE_SECONDS = 75;

    /** More than an ordinary request has. What goes beyond counts against the address. */
    private static final int FREE_REQUEST_BYTES = 4096;

    /** Some old clients end a body with a line break. That is no request, and gets no answer. */
    private static final int STRAY_BYTES = 2;

    private static final int MAX_DISCARDED_BYTES = 16 << 20;

    private final Channel channel;
    private final Terms terms;
    private final Holdings holdings;
    private final Inbox inbox;
    private final Outflow outflow;
    private final int patienceSeconds;
    private @Nullable Exchange exchange;
    private boolean busy;
    private boolean streaming;
    private boolean bodiless;
    private boolean oldVersion;
    private boolean lastAnswer;
    private boolean deserted;
    private boolean taking;
    private boolean resting;
    private long arrived;
    private long readBy;

    /** What all connections of a port have in common. */
    record Terms(
            Consumer<Exchange> handler,
            Consumer<Refusal> refusals,
            Admissions admissions,
            Limits limits,
            BooleanSupplier stopping) {}

    Connection(Channel channel, Terms terms, Admissions.Share share) {
        this.channel = channel;
        this.terms = terms;
        this.holdings = new Holdings(terms.admissions(), share);
        this.inbox = new Inbox(terms.limits().of(Limit.REQUEST_BYTES));
        this.patienceSeconds = terms.limits().of(Limit.HTTP_SLOW_SECONDS);
        this.outflow = new Outflow(channel, () -> in(patienceSeconds));
        this.readBy = in(patienceSeconds);
    }

    EventLoop loop() {
        return channel.eventLoop();
    }

    /** Stands before the decoder, where bytes can still be counted and dropped. */
    ChannelHandler meter() {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object bytes) {
                if (count(((ByteBuf) bytes).readableBytes())) {
                    context.fireChannelRead(bytes);
                } else {
                    ReferenceCountUtil.release(bytes);
                }
            }
        };
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            inbox.take((HttpObject) message);
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    /** Not sooner, so that all requests of one burst count as sent ahead. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        takeUp();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            deserted = true;
            takeUp();
            closeIfDeserted();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        holdings.releaseAnswer();
        holdings.releaseRequests();
        if (exchange != null) {
            exchange.hungUp();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        log.debug("A connection failed", cause);
        close();
    }

    /** Call it about once a second. */
    void checkDeadlines(long now) {
        if (outflow.isOverdue(now)) {
            // Or the kernel would go on offering what is unsent.
            channel.config().setOption(ChannelOption.SO_LINGER, 0);
            close();
        } else if (!busy && now > readBy && arrived > STRAY_BYTES && !inbox.isClosed()) {
            inbox.refuse(Refusal.invalid("The request did not arrive whole within " + patienceSeconds + " s."));
            takeUp();
        } else if (!busy && now > readBy) {
            close();
        }
    }

    /** A client that has stopped sending is still owed its answers, but no poll waits for it. */
    void closeIfDeserted() {
        if (deserted && (exchange == null ? !busy : !exchange.outlastsHalfClose())) {
            close();
        }
    }

    /** A proxy's connection is spared, as its next request is another player's. */
    void restAfterAnswer() {
        resting = holdings.isCapped();
    }

    void closeIfIdle() {
        if (!busy && arrived == 0) {
            close();
        }
    }

    void send(Reply reply) {
        if (streaming) {
            close();
            return;
        }
        exchange = null;
        byte[] body = reply.body();
        if (!bodiless && !hold(body)) {
            return;
        }
        if (reply.status() != HttpResponseStatus.NOT_MODIFIED.code()) {
            reply.stateLength();
        }
        writeHead(reply);
        outflow.sendFrom(body, bodiless ? body.length : 0, this::answered);
    }

    void beginStream(Reply head) {
        streaming = true;
        lastAnswer |= oldVersion;
        if (!oldVersion) {
            head.with(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
        }
        writeHead(head);
        channel.flush();
    }

    void sendPart(byte[] part, Runnable written) {
        if (hold(part)) {
            outflow.sendPart(part, !oldVersion, () -> {
                holdings.releaseAnswer();
                written.run();
            });
        }
    }

    void endStream() {
        exchange = null;
        streaming = false;
        outflow.endStream(this::answered);
    }

    /** Counts a long answer against the address, or else refuses the request. */
    private boolean hold(byte[] answer) {
        if (answer.length > Outflow.SLICE_BYTES && channel.isActive()) {
            try {
                holdings.holdAnswer(answer.length);
            } catch (Refusal refusal) {
                refuse(refusal);
                return false;
            }
        }
        return true;
    }

    /** Says whether the bytes are to be decoded. */
    private boolean count(int bytes) {
        if (arrived == 0 && !inbox.isClosed()) {
            readBy = in(patienceSeconds);
        }
        arrived += bytes;
        if (inbox.isClosed()) {
            if (arrived > MAX_DISCARDED_BYTES) {
                close();
            }
        } else if (arrived > FREE_REQUEST_BYTES) {
            try {
                holdings.holdRequest(bytes);
            } catch (Refusal refusal) {
                inbox.refuse(refusal);
            }
        }
        return !inbox.isClosed();
    }

    /** A loop, since an answer that is written at once leads straight back here. */
    private void takeUp() {
        if (taking) {
            return;
        }
        taking = true;
        try {
            while (!busy && !inbox.isEmpty() && channel.isActive()) {
                begin(requireNonNull(inbox.next()));
            }
            if (!busy && inbox.takeWishToContinue()) {
                Object unused = channel.writeAndFlush(
                        new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
            }
        } finally {
            taking = false;
        }
    }

    private void begin(Inbox.Item item) {
        busy = true;
        lastAnswer = inbox.isClosed() && inbox.isEmpty();
        HttpRequest head = item.head();
        if (head == null) {
            bodiless = false;
            refuse(requireNonNull(item.refusal()));
            return;
        }
        if (inbox.isEmpty() && !inbox.isWithinRequest()) {
            arrived = 0;
        }
        bodiless = head.method().equals(HttpMethod.HEAD);
        oldVersion = head.protocolVersion().compareTo(HttpVersion.HTTP_1_1) < 0;
        String target = head.uri();
        int mark = target.indexOf('?');
        exchange = new Exchange(
                this,
                new Request(
                        head.method(),
                        mark < 0 ? target : target.substring(0, mark),
                        mark < 0 ? null : target.substring(mark + 1),
                        head.headers(),
                        item.body(),
                        ((InetSocketAddress) channel.remoteAddress()).getAddress(),
                        (InetSocketAddress) channel.localAddress(),
                        channel.pipeline().first() instanceof SslHandler));
        terms.handler().accept(exchange);
    }

    private void refuse(Refusal refusal) {
        terms.refusals().accept(refusal);
        send(Exchange.Stamp.random().on(Reply.of(refusal)));
    }

    private void writeHead(Reply reply) {
        lastAnswer |= terms.stopping().getAsBoolean();
        if (lastAnswer || oldVersion) {
            reply.with(HttpHeaderNames.CONNECTION, lastAnswer ? HttpHeaderValues.CLOSE : HttpHeaderValues.KEEP_ALIVE);
        }
        Object unused = channel.write(
                new DefaultHttpResponse(
                        oldVersion ? HttpVersion.HTTP_1_0 : HttpVersion.HTTP_1_1,
                        HttpResponseStatus.valueOf(reply.status()),
                        reply.headers()),
                channel.voidPromise());
    }

    private void answered() {
        if (resting && !lastAnswer) {
            resting = false;
            Object unused = loop().schedule(this::answered, 1, TimeUnit.SECONDS);
            return;
        }
        holdings.releaseAnswer();
        if (arrived == 0) {
            holdings.releaseRequests();
        }
        busy = false;
        readBy = in(arrived == 0 ? IDLE_SECONDS : patienceSeconds);
        if (!lastAnswer) {
            takeUp();
            closeIfDeserted();
        } else if (arrived > 0 && inbox.isClosed() && !deserted) {
            // Closing on unread bytes would reset the connection, and the client could lose the answer.
            Object unused = ((DuplexChannel) channel).shutdownOutput();
        } else {
            close();
        }
    }

    private void close() {
        Object unused = channel.close();
    }

    /** In real time, as that is what a socket's other end lives in. */
    private static long in(int seconds) {
        return System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    }
}
