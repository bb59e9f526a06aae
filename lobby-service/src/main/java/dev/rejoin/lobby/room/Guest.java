package dev.rejoin.lobby.room;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.api.ProfileSummary;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Someone who is in a room by an old protocol, and so without a session.
 *
 * @param id of their connection
 * @param replica holds that connection
 * @param host the same for all connections from one address
 * @param known null unless they have proved who they are
 */
public record Guest(
        String id,
        String name,
        String replica,
        String host,
        @Nullable Known known) {
    public record Known(PlayerRef player, long accountId, Instant createdAt) {
        ProfileSummary card() {
            return new ProfileSummary(player.id(), player.name(), Map.of(), Map.of(), createdAt);
        }
    }

    /** How events name them. */
    record Ref(@Nullable Integer id, String name) {}

    /** Anyone can take any free nick, so a client that shows only names must not show it bare. */
    Ref ref() {
        return known == null
                ? new Ref(null, name + " (guest)")
                : new Ref(known.player().id(), known.player().name());
    }
}
