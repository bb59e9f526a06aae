package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.db.DurableEvents;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.account.AccountErased;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.Profile;
import dev.rejoin.profile.friend.FriendshipTable.Listed;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Asking, accepting and ending friendships. */
@Service
public class FriendService {

    private final GameDatabase database;
    private final FriendshipTable friendships;
    private final BlockTable blocks;

    private final AccountLocks locks;
    private final DurableEvents events;
    private final PresenceService presences;
    private final OnlinePlayers players;
    private final RatingCache ratings;
    private final Limits limits;
    private final RateLimiter limiter;

    /** Only friends have a presence. */
    public record Friend(
            ProfileView profile,
            FriendState state,
            @Nullable Presence presence) {}

    FriendService(
            GameDatabase database,
            FriendshipTable friendships,
            BlockTable blocks,
            AccountLocks locks,
            DurableEvents events,
            PresenceService presences,
            OnlinePlayers players,
            RatingCache ratings,
            Limits limits,
            RateLimiter limiter) {
        this.database = database;
        this.friendships = friendships;
        this.blocks = blocks;

        this.locks = locks;
        this.events = events;
        this.presences = presences;
        this.players = players;
        this.ratings = ratings;
        this.limits = limits;
        this.limiter = limiter;
    }

    public Page<Friend> list(Caller caller, Paging paging) {
        Page<Listed> listed = paging.page(
                database.read(
                        caller.game(),
                        () -> friendships.page(caller.profileId(), paging.afterId(), paging.rowsToFetch())),
                entry -> entry.card().id());
        return new Page<>(show(caller.game(), listed.items()), listed.next());
    }

    /** Asks, or accepts if the other has asked. Doing it again changes nothing. */
    public Friend ask(Caller caller, int otherId) {
        caller.takePerAccount(limiter, Rate.FRIEND_CHANGES_PER_ACCOUNT);
        Listed listed = database.write(caller.game(), () -> {
            AccountLocks.Pair pair = locks.lock(caller, otherId);
            return new Listed(pair.other().card(), ask(caller.game(), pair.me(), pair.other()));
        });
        return show(caller.game(), List.of(listed)).get(0);
    }

    /** Accepts a request, and never makes one. */
    public void accept(Caller caller, int otherId) {
        caller.takePerAccount(limiter, Rate.FRIEND_CHANGES_PER_ACCOUNT);
        database.change(caller.game(), () -> {
            AccountLocks.Pair pair = locks.lock(caller, otherId);
            FriendState state = friendships.state(caller.profileId(), otherId);
            if (state != FriendState.INCOMING && state != FriendState.FRIEND) {
                throw Refusal.notFound("This player has no request waiting.");
            }
            ask(caller.game(), pair.me(), pair.other());
        });
    }

    /** A whole list, by profile id. */
    public Map<Integer, FriendState> states(Game game, int profileId) {
        return database.read(game, () -> friendships.all(profileId)).stream()
                .collect(Collectors.toMap(FriendshipTable.Row::other, FriendshipTable.Row::state));
    }

    /** Declines, withdraws or ends it. */
    public void end(Caller caller, int otherId) {
        caller.takePerAccount(limiter, Rate.FRIEND_CHANGES_PER_ACCOUNT);
        database.change(caller.game(), () -> {
            AccountLocks.Pair pair = locks.lock(caller, otherId);
            part(caller.game(), pair.me(), pair.other());
        });
    }

    /** Inside a write: takes each off the other's list, and tells whoever had the other there. */
    void part(Game game, Profile one, Profile another) {
        for (FriendshipTable.Row row : friendships.removeBetween(one.id(), another.id())) {
            tell(game, List.of(row.owner()), "friend.removed", (row.other() == one.id() ? one : another).ref());
        }
    }

    @EventListener
    void on(AccountErased erasure) {
        erasure.profiles()
                .forEach(profile -> tell(erasure.game(), friendships.listing(profile.id()), "friend.removed", profile));
    }

    private FriendState ask(Game game, Profile me, Profile other) {
        if (me.id() == other.id()) {
            throw Refusal.invalid("A player cannot be their own friend.");
        }
        if (blocks.blocks(me, other)) {
            throw Refusal.conflict("You block this player. Unblock them first.");
        }
        FriendState state = friendships.state(me.id(), other.id());
        if (state == FriendState.FRIEND || state == FriendState.OUTGOING) {
            return state;
        }
        if (friendships.countPlacesTaken(me.id()) >= game.limits().friends()) {
            throw Refusal.full("A friend list holds %d friends and requests of your own."
                    .formatted(game.limits().friends()));
        }
        if (state == FriendState.INCOMING) {
            friendships.put(me.id(), other.id(), FriendState.FRIEND);
            friendships.put(other.id(), me.id(), FriendState.FRIEND);
            tell(game, List.of(me.id()), "friend.added", other.ref());
            tell(game, List.of(other.id()), "friend.added", me.ref());
            presences.introduce(game, me.id(), other.id());
            return FriendState.FRIEND;
        }
        int maxIncoming = limits.of(Limit.INCOMING_FRIEND_REQUESTS);
        if (friendships.countIncoming(other.id()) >= maxIncoming) {
            throw Refusal.full("This player has %d requests waiting, and can take no more.".formatted(maxIncoming));
        }
        friendships.put(me.id(), other.id(), FriendState.OUTGOING);
        // To a blocked player this looks like a request that nobody answers.
        if (!blocks.blocks(other, me)) {
            friendships.put(other.id(), me.id(), FriendState.INCOMING);
            tell(game, List.of(other.id()), "friend.requested", me.ref());
        }
        return FriendState.OUTGOING;
    }

    private void tell(Game game, List<Integer> whom, String type, PlayerRef about) {
        events.toPlayers(game, whom, Event.of(type).with("profile", about));
    }

    private List<Friend> show(Game game, List<Listed> listed) {
        List<ProfileView> views =
                ratings.view(game, listed.stream().map(Listed::card).toList());
        Map<Integer, OnlinePlayer> online = players
                .getAll(game, views.stream().map(ProfileView::id).toList())
                .stream()
                .collect(Collectors.toMap(player -> player.card().id(), player -> player));
        return IntStream.range(0, views.size())
                .mapToObj(i -> {
                    FriendState state = listed.get(i).state();
                    return new Friend(
                            views.get(i),
                            state,
                            state == FriendState.FRIEND
                                    ? Presence.of(online.get(views.get(i).id()))
                                    : null);
                })
                .toList();
    }
}
