package dev.rejoin.natneg.relay;

/** A token bucket for one thread, which holds a second's worth. Unlike the platform's, it neither locks nor allocates. */
public final class RelayTokenBucket {
    private static final long MILLIS_PER_SECOND = 1000;

    private final long perSecond;
    private long thousandths;
    private long filledAt;

    public RelayTokenBucket(int perSecond) {
        this.perSecond = perSecond;
    }

    public boolean take(int amount, long nowMillis) {
        long elapsed = Math.max(0, Math.min(nowMillis - filledAt, MILLIS_PER_SECOND));
        filledAt = nowMillis;
        thousandths = Math.min(perSecond * MILLIS_PER_SECOND, thousandths + elapsed * perSecond);
        if (thousandths < amount * MILLIS_PER_SECOND) {
            return false;
        }
        thousandths -= amount * MILLIS_PER_SECOND;
        return true;
    }
}
