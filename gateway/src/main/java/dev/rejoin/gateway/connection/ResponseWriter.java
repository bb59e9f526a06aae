package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.InternalHeaders;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import reactor.netty.NettyPipeline;

/** Gives every write a deadline, and counts a long answer against its address until it has left this process. */
final class ResponseWriter extends ChannelOutboundHandlerAdapter {
    /** A longer body goes in slices, as each write is copied, and each slice has its own deadline. */
    static final int SLICE_BYTES = 64 << 10;

    private static final short CRLF = '\r' << 8 | '\n';
    private static final int CHUNK_FRAMING_BYTES = 9;

    private final ClientConnection connection;
    private final ConnectionDeadlines deadlines;
    private final HeldBytes held;
    private final RefusalCounter refusals;
    private boolean chunked;

    ResponseWriter(
            ClientConnection connection, ConnectionDeadlines deadlines, HeldBytes held, RefusalCounter refusals) {
        this.connection = connection;
        this.deadlines = deadlines;
        this.held = held;
        this.refusals = refusals;
    }

    /** Adds the headers that every answer has. */
    static void stamp(HttpResponse head, String requestId) {
        head.headers()
                .set("Date", DateHeader.now())
                .set(InternalHeaders.REQUEST_ID, requestId)
                .set("X-Content-Type-Options", "nosniff");
    }

    /** A short part is framed here, in one buffer. The codec would make three of it, each with a promise. */
    ChannelFuture writePart(Channel channel, byte[] part) {
        ChannelHandlerContext codec = channel.pipeline().context(NettyPipeline.HttpCodec);
        if (!chunked || part.length > SLICE_BYTES || codec == null) {
            return channel.writeAndFlush(new DefaultHttpContent(Unpooled.wrappedBuffer(part)));
        }
        ByteBuf chunk = channel.alloc().ioBuffer(part.length + CHUNK_FRAMING_BYTES);
        ByteBufUtil.writeAscii(chunk, Integer.toHexString(part.length));
        chunk.writeShort(CRLF).writeBytes(part).writeShort(CRLF);
        ChannelPromise write = codec.newPromise();
        Object unused = codec.writeAndFlush(chunk, write);
        return write.isSuccess() ? write : deadlines.timed(write).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise given) {
        ChannelPromise promise = given.unvoid();
        ByteBuf body = message instanceof HttpContent part ? part.content() : Unpooled.EMPTY_BUFFER;
        boolean sliced = body.readableBytes() > SLICE_BYTES && context.channel().isActive();
        if (sliced) {
            try {
                held.hold(body.readableBytes());
            } catch (Refusal refusal) {
                body.release();
                refuse(context, message instanceof HttpResponse, refusal, promise);
                return;
            }
        }
        if (message instanceof HttpResponse head) {
            connection.completeHead(head);
            chunked = HttpUtil.isTransferEncodingChunked(head);
        }
        boolean last = message instanceof LastHttpContent;
        Object unused = promise.addListener(write -> {
            held.release();
            if (!write.isSuccess()) {
                Object unusedClose = context.close();
            } else if (last) {
                connection.answered();
            }
        });
        if (!sliced) {
            Object unusedWrite = context.write(message, deadlines.timed(promise));
            return;
        }
        if (message instanceof HttpResponse head) {
            Object unusedHead =
                    context.write(new DefaultHttpResponse(head.protocolVersion(), head.status(), head.headers()));
        }
        writeSlices(context, body, last, promise);
    }

    /** A stream has sent its status, and can only be broken off. */
    private void refuse(ChannelHandlerContext context, boolean whole, Refusal refusal, ChannelPromise promise) {
        FullHttpResponse problem = refusals.countedProblem(refusal);
        if (whole) {
            write(context, problem, promise);
        } else {
            promise.tryFailure(refusal);
            Object unused = context.close();
        }
    }

    private void writeSlices(ChannelHandlerContext context, ByteBuf body, boolean last, ChannelPromise promise) {
        if (body.readableBytes() <= SLICE_BYTES) {
            Object unused = context.writeAndFlush(
                    last ? new DefaultLastHttpContent(body) : new DefaultHttpContent(body), deadlines.timed(promise));
            return;
        }
        Object unused = context.writeAndFlush(
                        new DefaultHttpContent(body.readRetainedSlice(SLICE_BYTES)),
                        deadlines.timed(context.newPromise()))
                .addListener(write -> {
                    if (write.isSuccess()) {
                        // As a task, so that other connections get their turn between slices.
                        context.executor().execute(() -> writeSlices(context, body, last, promise));
                    } else {
                        body.release();
                        promise.tryFailure(write.cause());
                    }
                });
    }
}
