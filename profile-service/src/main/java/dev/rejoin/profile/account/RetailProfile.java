package dev.rejoin.profile.account;

import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A profile as GameSpy games know it. It has no email.
 *
 * @param savedNick what a game last logged in with, if one has
 * @param details such as {@code firstname}, under the protocol's keys
 */
public record RetailProfile(
        int id,
        long accountId,
        String name,
        @Nullable String savedNick,
        @Nullable String uniqueNick,
        Map<String, String> details) {
    public String nick() {
        return GpText.nick(name);
    }

    /** The one that a game means. Its name counts first, and then the nick from before a renaming. */
    static Optional<RetailProfile> among(List<RetailProfile> owned, String nick) {
        String wanted = nick.strip();
        return owned.stream()
                .filter(profile -> profile.nick().equalsIgnoreCase(wanted))
                .findFirst()
                .or(() -> owned.stream()
                        .filter(profile -> wanted.equalsIgnoreCase(profile.savedNick()))
                        .findFirst());
    }
}
