package dev.rejoin.platform.limit;

import java.net.InetAddress;
import java.security.SecureRandom;

/** Gives each address a place in a fixed array, so that forged senders cost no memory. Now and then two share one. */
final class AddressSlots {
    private static final int BITS = 16;
    static final int COUNT = 1 << BITS;

    private final long scatter;

    AddressSlots() {
        this(new SecureRandom().nextLong());
    }

    /** @param seed decides who shares a slot, and so must not be known outside */
    AddressSlots(long seed) {
        scatter = seed | 1;
    }

    /** An IPv4 address, or an IPv6 /64. */
    static long keyOf(InetAddress ip) {
        byte[] bytes = ip.getAddress();
        long key = 0;
        for (int i = 0; i < Math.min(bytes.length, Long.BYTES); i++) {
            key = (key << Byte.SIZE) | (bytes[i] & 0xff);
        }
        return key;
    }

    int of(long key) {
        return (int) ((key * scatter) >>> (Long.SIZE - BITS));
    }
}
