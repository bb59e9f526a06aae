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

    private Await() {}

    public static <T> T result(CompletableFuture<T> call) {
        try {
            return call.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.unavailable("The service is stopping.");
        } catch (ExecutionException | TimeoutException e) {
            throw backplaneDown();
        }
    }

    public static Refusal backplaneDown() {
        return Refusal.unavailable("The backplane does not answer.");
    }
}
