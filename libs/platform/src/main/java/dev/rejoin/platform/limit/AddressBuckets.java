package dev.rejoin.platform.limit;

import java.net.InetAddress;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * One rate's token buckets in a fixed array, so that forged senders cost no memory. Now and then two addresses share
 * one. Each is held as the time at which it is full again.
 */
final class AddressBuckets {
    private static final int SLOT_BITS = 16;

    private final AtomicLongArray fullAt = new AtomicLongArray(1 << SLOT_BITS);
    /** Secret, so that nobody can choose whose bucket they share. */
    private final long scatter = new SecureRandom().nextLong() | 1;

    private final long periodNanos;
    private final double nanosPerToken;

    AddressBuckets(Limits.Allowance allowance) {
        periodNanos = allowance.period().toNanos();
        nanosPerToken = (double) periodNanos / allowance.count();
    }

    boolean tryTake(InetAddress from, int tokens, long nowNanos) {
        int slot = slotOf(from);
        long cost = (long) (tokens * nanosPerToken);
        while (true) {
            long held = fullAt.get(slot);
            boolean clockWasSetBack = held - nowNanos > 2 * periodNanos;
            long after = (clockWasSetBack ? nowNanos : Math.max(held, nowNanos)) + cost;
            if (after - nowNanos > periodNanos) {
                return false;
            }
            if (fullAt.compareAndSet(slot, held, after)) {
                return true;
            }
        }
    }

    /** By an IPv4 address, or an IPv6 /64. */
    private int slotOf(InetAddress ip) {
        byte[] bytes = ip.getAddress();
        long key = 0;
        for (int i = 0; i < Math.min(bytes.length, Long.BYTES); i++) {
            key = key * 256 + Byte.toUnsignedInt(bytes[i]);
        }
        return (int) ((key * scatter) >>> (Long.SIZE - SLOT_BITS));
    }
}
