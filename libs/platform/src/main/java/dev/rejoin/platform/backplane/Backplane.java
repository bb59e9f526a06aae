package dev.rejoin.platform.backplane;

import java.util.concurrent.CompletableFuture;

/**
 * Holds live state as bytes. Calls never block, so that the gateway can make them on its event loop; services use the
 * typed, blocking forms in {@code dev.rejoin.platform.live}. Listeners must not block either.
 */
public interface Backplane {
    Records records();

    Mailboxes mailboxes();

    Topics topics();

    /** Completes if calls can be made and changes are heard, and fails soon otherwise. Cheap enough for a probe. */
    CompletableFuture<Void> ping();
}
