package dev.rejoin.wire.stun;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The value of XOR-MAPPED-ADDRESS (RFC 8489, section 14.2), masked so that no NAT recognises and rewrites it. */
final class XorAddress {

    private static final byte IPV4 = 1;
    private static final byte IPV6 = 2;
    private static final int IP_OFFSET = 4;
    private static final int PORT_MASK = StunFrame.MAGIC_COOKIE >>> 16;

    private XorAddress() {}

    static Optional<InetSocketAddress> read(ByteBuffer value, TransactionId transaction) {
        int ipBytes = value.remaining() - IP_OFFSET;
        if (!((ipBytes == 4 && value.get(1) == IPV4) || (ipBytes == 16 && value.get(1) == IPV6))) {
            return Optional.empty();
        }
        byte[] ip = new byte[ipBytes];
        value.get(IP_OFFSET, ip);
        try {
            int port = StunFrame.unsignedShort(value, 2) ^ PORT_MASK;
            return Optional.of(new InetSocketAddress(InetAddress.getByAddress(mask(ip, transaction)), port));
        } catch (UnknownHostException e) {
            throw new AssertionError("4 or 16 bytes always make an address", e);
        }
    }

    static ByteBuffer write(InetSocketAddress address, TransactionId transaction) {
        byte[] ip = address.getAddress().getAddress();
        return ByteBuffer.allocate(IP_OFFSET + ip.length)
                .putShort(ip.length == 4 ? IPV4 : IPV6)
                .putShort((short) (address.getPort() ^ PORT_MASK))
                .put(mask(ip, transaction))
                .flip();
    }

    private static byte[] mask(byte[] ip, TransactionId transaction) {
        ByteBuffer mask = ByteBuffer.allocate(16)
                .putInt(StunFrame.MAGIC_COOKIE)
                .putInt(transaction.high())
                .putLong(transaction.low());
        byte[] masked = new byte[ip.length];
        for (int i = 0; i < ip.length; i++) {
            masked[i] = (byte) (ip[i] ^ mask.get(i));
        }
        return masked;
    }
}
