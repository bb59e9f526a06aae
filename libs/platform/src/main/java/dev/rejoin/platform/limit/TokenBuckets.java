package dev.rejoin.platform.limit;

import java.util.concurrent.atomic.AtomicLongArray;

/** One rate's token buckets, each held as the time at which it is full again. They take no lock and allocate nothing. */
final class TokenBuckets {
    private final AtomicLongArray fullAt;
    private final long periodNanos;
    private final double nanosPerToken;

    TokenBuckets(int count, Limits.Allowance allowance) {
        fullAt = new AtomicLongArray(count);
        periodNanos = allowance.period().toNanos();
        nanosPerToken = (double) periodNanos / allowance.count();
    }

    boolean has(int slot, int tokens, long nowNanos) {
        return cost(tokens) <= periodNanos - debt(fullAt.get(slot), nowNanos);
    }

    boolean tryTake(int slot, int tokens, long nowNanos) {
        long cost = cost(tokens);
        while (true) {
            long held = fullAt.get(slot);
            long debt = debt(held, nowNanos);
            if (cost > periodNanos - debt) {
                return false;
            }
            if (fullAt.compareAndSet(slot, held, nowNanos + debt + cost)) {
                return true;
            }
        }
    }

    private long cost(int tokens) {
        return (long) (tokens * nanosPerToken);
    }

    /** How long the bucket needs to be full again. */
    private long debt(long held, long nowNanos) {
        boolean clockWasSetBack = held - nowNanos > 2 * periodNanos;
        return clockWasSetBack ? 0 : Math.max(0, held - nowNanos);
    }
}
