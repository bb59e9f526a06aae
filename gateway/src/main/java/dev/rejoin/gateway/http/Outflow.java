package dev.rejoin.gateway.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.function.LongSupplier;

/** Writes the bodies of one connection's answers. Each callback runs once the bytes have left this process. */
final class Outflow {
    /** A longer body goes in slices, as each write is copied. */
    static final int SLICE_BYTES = 64 << 10;

    private static final long NEVER = Long.MAX_VALUE;
    private static final int CHUNK_FRAMING_BYTES = 12;
    private static final int CRLF = '\r' << 8 | '\n';

    private final Channel channel;
    private final LongSupplier deadline;
    private long writeBy = NEVER;

    /** @param deadline gives that of a write that starts now */
    Outflow(Channel channel, LongSupplier deadline) {
        this.channel = channel;
        this.deadline = deadline;
    }

    boolean isOverdue(long now) {
        return now > writeBy;
    }

    void sendFrom(byte[] body, int offset, Runnable written) {
        int length = Math.min(SLICE_BYTES, body.length - offset);
        ByteBuf slice = Unpooled.wrappedBuffer(body, offset, length);
        if (offset + length == body.length) {
            follow(channel.writeAndFlush(new DefaultLastHttpContent(slice, EmptyHttpHeaders.INSTANCE)), written);
        } else {
            // As a task, so that other connections get their turn between slices.
            follow(
                    channel.writeAndFlush(new DefaultHttpContent(slice)),
                    () -> channel.eventLoop().execute(() -> sendFrom(body, offset + length, written)));
        }
    }

    /** A part of a stream, which must not be empty. It goes past the encoder, which would make three buffers of it. */
    void sendPart(byte[] part, boolean chunked, Runnable written) {
        ChannelHandlerContext encoder = channel.pipeline().context(HttpResponseEncoder.class);
        // A closed channel has no handlers.
        if (encoder != null) {
            follow(encoder.writeAndFlush(chunked ? chunkOf(part) : Unpooled.wrappedBuffer(part)), written);
        }
    }

    void endStream(Runnable written) {
        follow(channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT), written);
    }

    private ByteBuf chunkOf(byte[] part) {
        ByteBuf chunk = channel.alloc().ioBuffer(part.length + CHUNK_FRAMING_BYTES);
        chunk.writeCharSequence(Integer.toHexString(part.length), US_ASCII);
        return chunk.writeShort(CRLF).writeBytes(part).writeShort(CRLF);
    }

    private void follow(ChannelFuture writing, Runnable written) {
        writeBy = deadline.getAsLong();
        Object unused = writing.addListener(write -> {
            writeBy = NEVER;
            if (write.isSuccess()) {
                written.run();
            } else {
                Object unusedClose = channel.close();
            }
        });
    }
}
