package dev.rejoin.wire.stun;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The header and attribute list that all STUN messages share (RFC 8489, sections 5 and 14).
 *
 * @param attributes each type's first value, in order; FINGERPRINT belongs to the framing and is not among them
 */
record StunFrame(int type, TransactionId transaction, Map<Integer, ByteBuffer> attributes) {

    static final int MAGIC_COOKIE = 0x2112A442;
    static final int MESSAGE_INTEGRITY = 0x0008;
    static final int MESSAGE_INTEGRITY_SHA256 = 0x001C;

    private static final int FINGERPRINT = 0x8028;
    private static final int FINGERPRINT_MASK = 0x5354554E;
    private static final int HEADER_BYTES = 20;
    private static final int ATTRIBUTE_HEADER_BYTES = 4;

    static Optional<StunFrame> read(ByteBuffer datagram) {
        // A slice is big-endian and starts at 0, whatever the caller's buffer is like.
        ByteBuffer in = datagram.slice();
        int size = in.remaining();
        if (size < HEADER_BYTES
                || size > StunCodec.MAX_DATAGRAM_BYTES
                || size % 4 != 0
                || unsignedShort(in, 2) != size - HEADER_BYTES
                || in.getInt(4) != MAGIC_COOKIE) {
            return Optional.empty();
        }
        Map<Integer, ByteBuffer> attributes = new LinkedHashMap<>();
        boolean afterIntegrity = false;
        int at = HEADER_BYTES;
        while (at < size) {
            int type = unsignedShort(in, at);
            int length = unsignedShort(in, at + 2);
            int value = at + ATTRIBUTE_HEADER_BYTES;
            int next = value + padded(length);
            if (next > size) {
                return Optional.empty();
            }
            if (type == FINGERPRINT) {
                if (length != Integer.BYTES || next != size || in.getInt(value) != fingerprint(in, at)) {
                    return Optional.empty();
                }
            } else if (!afterIntegrity) {
                // Section 9 has a receiver ignore what follows an integrity attribute.
                attributes.putIfAbsent(type, in.slice(value, length));
                afterIntegrity = type == MESSAGE_INTEGRITY || type == MESSAGE_INTEGRITY_SHA256;
            }
            at = next;
        }
        TransactionId transaction = new TransactionId(in.getInt(8), in.getLong(12));
        return Optional.of(new StunFrame(unsignedShort(in, 0), transaction, attributes));
    }

    /** Always ends in a FINGERPRINT, which tells STUN from a game's own packets on a shared socket. */
    byte[] write() {
        int size = HEADER_BYTES + ATTRIBUTE_HEADER_BYTES + Integer.BYTES;
        for (ByteBuffer value : attributes.values()) {
            size += ATTRIBUTE_HEADER_BYTES + padded(value.remaining());
        }
        byte[] datagram = new byte[size];
        ByteBuffer out = ByteBuffer.wrap(datagram);
        out.putShort((short) type).putShort((short) (size - HEADER_BYTES)).putInt(MAGIC_COOKIE);
        out.putInt(transaction.high()).putLong(transaction.low());
        attributes.forEach((attribute, value) -> {
            out.putShort((short) attribute.intValue()).putShort((short) value.remaining());
            out.put(value.duplicate()).position(padded(out.position()));
        });
        int fingerprint = fingerprint(out, out.position());
        out.putShort((short) FINGERPRINT).putShort((short) Integer.BYTES).putInt(fingerprint);
        return datagram;
    }

    static int unsignedShort(ByteBuffer buffer, int index) {
        return Short.toUnsignedInt(buffer.getShort(index));
    }

    private static int fingerprint(ByteBuffer message, int length) {
        CRC32 crc = new CRC32();
        crc.update(message.slice(0, length));
        return (int) crc.getValue() ^ FINGERPRINT_MASK;
    }

    private static int padded(int length) {
        return (length + 3) & ~3;
    }
}
