package dev.rejoin.platform.limit;

import dev.rejoin.contracts.limit.Rate;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Clock;

/**
 * Bounds the bytes that datagrams with a forged sender can make one port send: to an address, to its /24 (/48 in IPv6) and
 * in all. It is on the path of every request, so it is a few fixed arrays, in which two addresses may share a budget.
 * For one thread only.
 */
public final class ReplyBudget {
    /** Tiny replies cost a victim more than their bytes. */
    static final int LEAST_COST = 512;

    private static final int SLOT_BITS = 16;
    private static final long REPEAT_MILLIS = 200;

    private final Limits limits;
    private final Clock clock;
    private final long hashSeed;
    private final Buckets addresses;
    private final Buckets networks;
    private final Buckets total;
    private final long[] lastAsker = new long[1 << SLOT_BITS];
    private final long[] lastAskedAt = new long[1 << SLOT_BITS];

    /** Token buckets, each held as the time at which it is full again. */
    private static final class Buckets {
        private final double[] fullAt;
        private final double periodMillis;
        private final double millisPerByte;

        Buckets(int count, Limits.Allowance allowance) {
            fullAt = new double[count];
            periodMillis = (double) allowance.period().toMillis();
            millisPerByte = periodMillis / allowance.count();
        }

        boolean has(int slot, int bytes, long now) {
            return after(slot, bytes, now) <= now + periodMillis;
        }

        void take(int slot, int bytes, long now) {
            fullAt[slot] = after(slot, bytes, now);
        }

        private double after(int slot, int bytes, long now) {
            boolean clockWasSetBack = fullAt[slot] - now > 2 * periodMillis;
            return (clockWasSetBack ? now : Math.max(fullAt[slot], (double) now)) + bytes * millisPerByte;
        }
    }

    public ReplyBudget(Limits limits, Clock clock) {
        this(limits, clock, new SecureRandom().nextLong());
    }

    /** @param hashSeed decides who shares a slot, and so must not be known outside */
    ReplyBudget(Limits limits, Clock clock, long hashSeed) {
        this.limits = limits;
        this.clock = clock;
        this.hashSeed = hashSeed | 1;
        addresses = new Buckets(1 << SLOT_BITS, limits.of(Rate.REPLY_BYTES_PER_ADDRESS));
        networks = new Buckets(1 << SLOT_BITS, limits.of(Rate.REPLY_BYTES_PER_NETWORK));
        total = new Buckets(1, limits.of(Rate.REPLY_BYTES_PER_PORT));
    }

    /** Notes a request, and says whether the same socket made one a moment ago, as clients that fear loss do. */
    public boolean isRepeat(InetSocketAddress from) {
        long asker = Long.rotateLeft(keyOf(from.getAddress()), Short.SIZE) ^ from.getPort();
        int slot = slotOf(asker);
        long now = clock.millis();
        if (lastAsker[slot] == asker && Math.abs(now - lastAskedAt[slot]) < REPEAT_MILLIS) {
            return !limits.isExempt(from.getAddress());
        }
        lastAsker[slot] = asker;
        lastAskedAt[slot] = now;
        return false;
    }

    /** Takes from all three budgets or from none, so that an address that is over its own drains no other. */
    public boolean trySpend(InetAddress to, int bytes) {
        if (limits.isExempt(to)) {
            return true;
        }
        long key = keyOf(to);
        int address = slotOf(key);
        int network = slotOf(key >>> (to instanceof Inet6Address ? Short.SIZE : Byte.SIZE));
        int cost = Math.max(bytes, LEAST_COST);
        long now = clock.millis();
        if (!addresses.has(address, cost, now) || !networks.has(network, cost, now) || !total.has(0, cost, now)) {
            return false;
        }
        addresses.take(address, cost, now);
        networks.take(network, cost, now);
        total.take(0, cost, now);
        return true;
    }

    private int slotOf(long key) {
        return (int) ((key * hashSeed) >>> (Long.SIZE - SLOT_BITS));
    }

    /** An IPv4 address, or an IPv6 /64. */
    private static long keyOf(InetAddress ip) {
        byte[] bytes = ip.getAddress();
        long key = 0;
        for (int i = 0; i < Math.min(bytes.length, Long.BYTES); i++) {
            key = (key << Byte.SIZE) | (bytes[i] & 0xff);
        }
        return key;
    }
}
