package dev.rejoin.platform.backplane;

/**
 * Holds live state as bytes. Calls never block, so that the gateway can make them on its event loop; services use the
 * typed, blocking forms in {@code dev.rejoin.platform.live}. Listeners must not block either.
 */
public interface Backplane {
    Records records();

    Mailboxes mailboxes();
}
