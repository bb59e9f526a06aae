package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.live.EventSender;
import java.util.List;

/**
 * Sends {@code friend.presence}. Senders are not in step, as every replica has a feed and new friends are introduced
 * besides, so each makes sure that what it leaves last in a mailbox is true.
 */
final class PresenceNotifier {
    private final OnlinePlayers players;
    private final EventSender events;

    PresenceNotifier(OnlinePlayers players, EventSender events) {
        this.players = players;
        this.events = events;
    }

    /** A presence that is already out of date is not sent: the change that ended it has its own turn. */
    void tell(Game game, List<Integer> friends, PlayerRef about, Presence presence, String repeatKey) {
        if (friends.isEmpty() || !presence.equals(current(game, about))) {
            return;
        }
        events.toPlayers(game, friends, event(about, presence).once(repeatKey));
        Presence told = presence;
        for (Presence now = current(game, about); !now.equals(told); now = current(game, about)) {
            // Without a key, as a mailbox may have had this one before the stale one.
            events.toPlayers(game, friends, event(about, now));
            told = now;
        }
    }

    private Presence current(Game game, PlayerRef player) {
        return Presence.of(players.get(game, player.id()).orElse(null));
    }

    private static Event event(PlayerRef player, Presence presence) {
        return Event.of("friend.presence").with("profile", player).with("presence", presence);
    }
}
