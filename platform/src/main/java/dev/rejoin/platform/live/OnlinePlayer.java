package dev.rejoin.platform.live;

import dev.rejoin.platform.api.Card;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A profile that has an active session, with all that other services need to know of it.
 *
 * @param blockedBy the accounts that block this one
 * @param sessions oldest first; never empty
 */
public record OnlinePlayer(Card card, long accountId, Set<Long> blockedBy, List<Attendance> sessions) {
    public Optional<Attendance> session(String id) {
        return sessions.stream()
                .filter(attendance -> attendance.session().equals(id))
                .findFirst();
    }

    public OnlinePlayer withSessions(List<Attendance> newSessions) {
        return new OnlinePlayer(card, accountId, blockedBy, newSessions);
    }
}
