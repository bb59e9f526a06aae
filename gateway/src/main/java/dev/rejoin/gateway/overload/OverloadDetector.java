package dev.rejoin.gateway.overload;

/**
 * Tells an overload from a burst, a pause or a slow machine. In an overload the line of a service moves and yet grows,
 * window after window, while many senders wait long. A burst shrinks from its start, a pause makes the line grow once,
 * a cold service gets quicker, and clients who wait for their answers make it no longer than they are many. Not thread-safe.
 */
final class OverloadDetector {
    /** Fewer are held back by their own rates, and take turns with everyone else. */
    static final int CROWD = 128;

    /** A longer time between two moves of the line was a pause, and counts as only this much. */
    private static final long LONGEST_STEP_MILLIS = 100;

    private final long windowLength;
    private final int windowsToShed;
    private long movedAt;
    private long windowMillis;
    private int waitingBefore;
    private boolean overflowed;
    private int moves;
    private int movesBefore;
    private int badWindows;

    /** @param windowsToShed at least two, as a pause fills one */
    OverloadDetector(long windowMillis, int windowsToShed) {
        this.windowsToShed = windowsToShed;
        this.windowLength = windowMillis;
    }

    /** A call has left the line for the service. */
    void moved(long now, long waitedMillis, int waiting, int senders) {
        long step = Math.max(0, Math.min(now - movedAt, LONGEST_STEP_MILLIS));
        movedAt = now;
        if (senders < CROWD) {
            windowMillis = 0;
            badWindows = 0;
            moves = 0;
        } else {
            moves++;
            windowMillis += step;
            if (windowMillis < windowLength) {
                return;
            }
            windowMillis = 0;
            // By a tenth, as the line of a steady crowd also wavers.
            boolean grew = waitedMillis >= windowLength && waiting > waitingBefore + waitingBefore / 10;
            boolean warming = movesBefore > 0 && moves > movesBefore + movesBefore / 4;
            if (!grew && !overflowed) {
                badWindows = 0;
            } else if (!warming) {
                badWindows++;
            }
        }
        movesBefore = moves;
        moves = 0;
        waitingBefore = waiting;
        overflowed = false;
    }

    /** A call found the line full, or waited in vain, so the line has all the length that it can have. */
    void overflowed() {
        overflowed = true;
    }

    /** One window before {@link #isOverloaded}. */
    boolean isNearlyOverloaded() {
        return badWindows >= windowsToShed - 1;
    }

    boolean isOverloaded() {
        return badWindows >= windowsToShed;
    }
}
