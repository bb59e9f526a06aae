package dev.rejoin.contracts.internal;

import dev.rejoin.contracts.api.Ids;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a request that came with an {@code Idempotency-Key}. It is equal for two requests exactly when the game,
 * the caller, the route, the body and that header are, and it cannot be guessed. It has the form of an id, so a live
 * record may take it as its own.
 */
public record RequestKey(String value) {
    /** An id for something new: the same again if the request is a repeat. */
    public static String idFor(@Nullable RequestKey key) {
        return key == null ? Ids.random() : key.value();
    }
}
