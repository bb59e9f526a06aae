package dev.rejoin.platform.limit;

import dev.rejoin.contracts.limit.Rate;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.concurrent.TimeUnit;

/**
 * Bounds the bytes that datagrams with a forged sender can make one port send: to an address, to its /24 (/48 in IPv6) and
 * in all. It is on the path of every request, so it is a few fixed arrays, in which two addresses may share a budget.
 * For one thread only.
 */
public final class ReplyBudget {
    /** Tiny replies cost a victim more than their bytes. */
    static final int LEAST_COST = 512;

    private static final long REPEAT_MILLIS = 200;

    private final Limits limits;
    private final Clock clock;
    private final AddressSlots slots;
    private final TokenBuckets addresses;
    private final TokenBuckets networks;
    private final TokenBuckets total;
    private final long[] lastAsker = new long[AddressSlots.COUNT];
    private final long[] lastAskedAt = new long[AddressSlots.COUNT];

    public ReplyBudget(Limits limits, Clock clock) {
        this(limits, clock, new AddressSlots());
    }

    ReplyBudget(Limits limits, Clock clock, AddressSlots slots) {
        this.limits = limits;
        this.clock = clock;
        this.slots = slots;
        addresses = new TokenBuckets(AddressSlots.COUNT, limits.of(Rate.REPLY_BYTES_PER_ADDRESS));
        networks = new TokenBuckets(AddressSlots.COUNT, limits.of(Rate.REPLY_BYTES_PER_NETWORK));
        total = new TokenBuckets(1, limits.of(Rate.REPLY_BYTES_PER_PORT));
    }

    /** Notes a request, and says whether the same socket made one a moment ago, as clients that fear loss do. */
    public boolean isRepeat(InetSocketAddress from) {
        long asker = Long.rotateLeft(AddressSlots.keyOf(from.getAddress()), Short.SIZE) ^ from.getPort();
        int slot = slots.of(asker);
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
        long key = AddressSlots.keyOf(to);
        int address = slots.of(key);
        int network = slots.of(key >>> (to instanceof Inet6Address ? Short.SIZE : Byte.SIZE));
        int cost = Math.max(bytes, LEAST_COST);
        long now = TimeUnit.MILLISECONDS.toNanos(clock.millis());
        return addresses.has(address, cost, now)
                && networks.has(network, cost, now)
                && total.tryTake(0, cost, now)
                && networks.tryTake(network, cost, now)
                && addresses.tryTake(address, cost, now);
    }
}
