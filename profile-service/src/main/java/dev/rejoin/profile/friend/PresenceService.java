package dev.rejoin.profile.friend;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.PresenceStatus;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.EventSender;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Sets a session's status, and tells friends of every change in a player's presence, whichever service made it. */
@Service
public class PresenceService implements LiveTable.Listener<OnlinePlayer> {
    private static final Set<PresenceStatus> SETTABLE =
            EnumSet.of(PresenceStatus.ONLINE, PresenceStatus.AWAY, PresenceStatus.PLAYING);

    private final OnlinePlayers players;
    private final GameDatabase database;
    private final FriendshipTable friendships;
    private final PresenceNotifier news;
    private final MutedPresences muted;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Outbox.Lane<NewFriends> introductions;

    record NewFriends(int one, int another) {}

    PresenceService(
            OnlinePlayers players,
            GameDatabase database,
            FriendshipTable friendships,
            EventSender events,
            MutedPresences muted,
            Limits limits,
            RateLimiter limiter,
            Outbox outbox) {
        this.players = players;
        this.database = database;
        this.friendships = friendships;
        this.news = new PresenceNotifier(players, events);
        this.muted = muted;
        this.limits = limits;
        this.limiter = limiter;
        this.introductions = outbox.lane("introductions", NewFriends.class, (game, pair, repeatKey) -> {
            introduce(game, pair.one(), pair.another(), repeatKey);
            introduce(game, pair.another(), pair.one(), repeatKey);
        });
        players.table().watch(this);
    }

    public void set(Caller caller, @Nullable String status, @Nullable String text) {
        set(caller, InputChecks.choice("status", status, SETTABLE), text, null);
    }

    public void set(
            Caller caller, PresenceStatus chosen, @Nullable String text, SessionActivity.@Nullable GameSpy gamespy) {
        String checked = InputChecks.optionalLine("text", text, limits.of(Limit.PRESENCE_TEXT_LENGTH));
        caller.takePerSession(limiter, Rate.PRESENCE_CHANGES_PER_SESSION);
        players.updateSession(
                caller.game(),
                caller.profileId(),
                caller.session(),
                session -> muted.silencedIfMuted(
                        caller.game(), caller.accountId(), session.withStatus(chosen, checked, gamespy)));
    }

    /** Inside a write: new friends learn each other's presence without waiting for it to change. */
    void introduce(Game game, int one, int another) {
        introductions.add(game, new NewFriends(one, another));
    }

    @Override
    public void changed(Game game, LiveTable.Change<OnlinePlayer> change) {
        OnlinePlayer player = requireNonNullElse(change.after(), change.before());
        Presence presence = Presence.of(change.after());
        if (!presence.equals(Presence.of(change.before()))) {
            List<Integer> friends = database.read(
                    game, () -> friendships.friendsOf(player.card().id()));
            news.tell(game, friends, player.card().ref(), presence, "presence/" + change.version());
        }
    }

    /** Nothing is derived here: a friend list reads presence afresh. */
    @Override
    public void refresh(Game game) {}

    private void introduce(Game game, int who, int to, String repeatKey) {
        if (database.read(game, () -> friendships.areFriends(who, to))) {
            players.get(game, who)
                    .ifPresent(player ->
                            news.tell(game, List.of(to), player.card().ref(), Presence.of(player), repeatKey));
        }
    }
}
