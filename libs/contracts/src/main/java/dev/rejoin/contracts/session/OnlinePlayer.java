package dev.rejoin.contracts.session;

import dev.rejoin.contracts.api.ProfileSummary;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A profile that has an active session, with all that other services need to know of it.
 *
 * @param blockedBy the accounts that block this one
 * @param sessions oldest first; never empty
 */
public record OnlinePlayer(ProfileSummary card, long accountId, Set<Long> blockedBy, List<SessionActivity> sessions) {
    public Optional<SessionActivity> session(String id) {
        return sessions.stream()
                .filter(activity -> activity.session().equals(id))
                .findFirst();
    }

    public OnlinePlayer withSessions(List<SessionActivity> newSessions) {
        return new OnlinePlayer(card, accountId, blockedBy, newSessions);
    }
}
