package dev.rejoin.contracts.session;

import org.jspecify.annotations.Nullable;

/**
 * An active session, or one that was recently closed.
 *
 * @param id the hash of its token
 * @param closedFor the reason, once it is closed
 */
public record LiveSession(
        String id,
        int profileId,
        long accountId,
        ClientKind client,
        @Nullable String closedFor) {
    public boolean active() {
        return closedFor == null;
    }

    public LiveSession closed(String reason) {
        return new LiveSession(id, profileId, accountId, client, reason);
    }
}
