package dev.rejoin.contracts.live;

import dev.rejoin.contracts.error.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for the backplane on a thread that may block. */
public final class Await {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final String BACKPLANE_DOWN = "The backplane does not answer.";

    private Await() {}

    public static <T> T result(CompletableFuture<T> call) {
        return result(call, TIMEOUT, BACKPLANE_DOWN);
    }

    /** @param silence the refusal's detail if the call fails or takes too long */
    public static <T> T result(CompletableFuture<T> call, Duration timeout, String silence) {
        try {
            return call.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.unavailable("The service is stopping.");
        } catch (ExecutionException | TimeoutException e) {
            throw Refusal.unavailable(silence);
        }
    }

    public static Refusal backplaneDown() {
        return Refusal.unavailable(BACKPLANE_DOWN);
    }
}
