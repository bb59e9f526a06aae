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
 * @param userName what their protocol shows beside the name, to other guests only
 * @param keys what their game has published about them, to other guests only
 * @param known null unless they have proved who they are
 */
public record Guest(
        String id,
        String name,
        String replica,
        String host,
        String userName,
        Map<String, String> keys,
        @Nullable Known known) {

    public record Known(PlayerRef player, long accountId, Instant createdAt) {
        ProfileSummary card() {
            return new ProfileSummary(player.id(), player.name(), Map.of(), Map.of(), createdAt);
        }
    }

    /** How events name them. */
    record Ref(@Nullable Integer id, String name) {
        static Ref of(PlayerRef player) {
            return new Ref(player.id(), player.name());
        }
    }

    /** Anyone can take any free nick, so a client that shows only names must not show it bare. */
    Ref ref() {
        return known == null ? new Ref(null, name + " (guest)") : Ref.of(known.player());
    }

    Guest withKeys(Map<String, String> newKeys) {
        return new Guest(id, name, replica, host, userName, newKeys, known);
    }
}
