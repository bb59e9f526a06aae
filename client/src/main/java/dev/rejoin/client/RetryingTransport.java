package dev.rejoin.client;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sends calls, and tries again when a failure looks passing. */
final class RetryingTransport {

    private static final long FIRST_BACKOFF_MILLIS = 250;
    private static final long LONGEST_BACKOFF_MILLIS = 5000;

    /** Asked to wait longer than this, a call fails instead, and its caller decides. */
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofSeconds(10);

    private final HttpAttempt http;
    private final int maxTries;
    private final Sleeper sleeper;
    private final CountDownLatch closed = new CountDownLatch(1);

    RetryingTransport(HttpAttempt http, int maxTries, Sleeper sleeper) {
        this.http = http;
        this.maxTries = maxTries;
        this.sleeper = sleeper;
    }

    /** Calls an open route. */
    ApiResponse send(ApiCall call) {
        return send(call, null);
    }

    ApiResponse send(ApiCall call, @Nullable String token) {
        return send(call, token, RejoinException::isTransient);
    }

    ApiResponse send(ApiCall call, @Nullable String token, Predicate<RejoinException> worthRetrying) {
        requireOpen();
        for (int tries = 1; ; tries++) {
            try {
                return sendOnce(call, token, Duration.ZERO);
            } catch (RejoinException e) {
                boolean tooLong = e.retryAfter().orElse(Duration.ZERO).compareTo(LONGEST_RETRY_AFTER) > 0;
                if (tries == maxTries || tooLong || !worthRetrying.test(e) || !pause(backoff(tries, e))) {
                    throw e.afterTries(tries);
                }
            }
        }
    }

    ApiResponse sendOnce(ApiCall call, @Nullable String token, Duration held) {
        return http.exchange(call, token, held);
    }

    /** Returns false if the wait was cut short, by an interrupt or by closing the client. */
    boolean pause(Duration duration) {
        try {
            return !sleeper.sleep(duration, closed);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Doubles with each failure, and is partly random, so that clients cut off together do not return together. */
    static Duration backoff(int failures, RejoinException last) {
        long ceiling = Math.min(LONGEST_BACKOFF_MILLIS, FIRST_BACKOFF_MILLIS << Math.min(failures - 1, 16));
        long millis = ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling + 1);
        return last.retryAfter().orElse(Duration.ZERO).plusMillis(millis);
    }

    boolean isClosed() {
        return closed.getCount() == 0;
    }

    void requireOpen() {
        if (isClosed()) {
            throw new IllegalStateException("The client is closed");
        }
    }

    void close() {
        closed.countDown();
    }
}
