package dev.rejoin.profile.friend;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.platform.live.EventSender;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells friends of every change in a player's presence, whichever service made it. */
@Component
class PresenceFeed {
    private final OnlinePlayers players;
    private final GameDatabase database;
    private final FriendshipRepository friendships;
    private final PresenceNotifier notifier;
    private final Outbox.Lane<NewFriends> introductions;

    record NewFriends(int one, int another) {}

    PresenceFeed(
            OnlinePlayers players,
            GameDatabase database,
            FriendshipRepository friendships,
            EventSender events,
            Outbox outbox) {
        this.players = players;
        this.database = database;
        this.friendships = friendships;
        this.notifier = new PresenceNotifier(players, events);
        this.introductions = outbox.lane("introductions", NewFriends.class, (game, pair, repeatKey) -> {
            introduce(game, pair.one(), pair.another(), repeatKey);
            introduce(game, pair.another(), pair.one(), repeatKey);
        });
        players.table().watch(LiveTable.Listener.onChange(this::changed));
    }

    /** Inside a write: new friends learn each other's presence without waiting for it to change. */
    void introduce(Game game, int one, int another) {
        introductions.add(game, new NewFriends(one, another));
    }

    private void changed(Game game, LiveTable.Change<OnlinePlayer> change) {
        OnlinePlayer player = requireNonNullElse(change.after(), change.before());
        Presence presence = Presence.of(change.after());
        if (!presence.equals(Presence.of(change.before()))) {
            List<Integer> friends = database.read(
                    game, () -> friendships.friendsOf(player.card().id()));
            notifier.tell(game, friends, player.card().ref(), presence, "presence/" + change.version());
        }
    }

    private void introduce(Game game, int who, int to, String repeatKey) {
        if (database.read(game, () -> friendships.areFriends(who, to))) {
            players.get(game, who)
                    .ifPresent(player ->
                            notifier.tell(game, List.of(to), player.card().ref(), Presence.of(player), repeatKey));
        }
    }
}
