package dev.rejoin.platform.backplane;

import dev.rejoin.contracts.api.Subscription;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Messages to whoever listens now. Nothing is kept: one that is sent while a subscriber is cut off is lost. */
public interface Topics {
    /**
     * Completes once the backplane has the message, whether or not anyone listens. One sender's messages about one game keep their order.
     *
     * @param game decides which shard of a cluster carries it, and may be {@link Records#NO_GAME}
     */
    CompletableFuture<Void> publish(String game, String topic, String message);

    /** Hears what this application publishes from now on, and what others do from a moment later. */
    Subscription subscribe(String topic, Consumer<String> listener);
}
