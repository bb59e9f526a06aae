package dev.rejoin.gateway.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** HTTP's chunked transfer coding. */
final class Chunks {
    private static final int FRAMING_BYTES = 12;
    private static final int CRLF = '\r' << 8 | '\n';

    private Chunks() {}

    /** The part must not be empty, as that would end the body. */
    static ByteBuf of(ByteBufAllocator allocator, byte[] part) {
        ByteBuf chunk = allocator.ioBuffer(part.length + FRAMING_BYTES);
        chunk.writeCharSequence(Integer.toHexString(part.length), US_ASCII);
        return chunk.writeShort(CRLF).writeBytes(part).writeShort(CRLF);
    }
}
