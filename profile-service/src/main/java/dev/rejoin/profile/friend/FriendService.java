package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.db.DurableEvents;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.AccountErased;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.Profile;
import java.util.List;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Asking, accepting and ending friendships. */
@Service
public class FriendService {

    private final FriendshipRepository friendships;
    private final BlockRepository blocks;
    private final FriendLists lists;
    private final AccountLocks locks;
    private final DurableEvents events;
    private final PresenceFeed presences;
    private final Limits limits;

    FriendService(
            FriendshipRepository friendships,
            BlockRepository blocks,
            FriendLists lists,
            AccountLocks locks,
            DurableEvents events,
            PresenceFeed presences,
            Limits limits) {
        this.friendships = friendships;
        this.blocks = blocks;
        this.lists = lists;
        this.locks = locks;
        this.events = events;
        this.presences = presences;
        this.limits = limits;
    }

    /** Asks, or accepts if the other has asked. Doing it again changes nothing. */
    public FriendLists.Friend ask(Caller caller, int otherId) {
        FriendLists.Listed listed = locks.editRelation(
                caller,
                otherId,
                pair -> new FriendLists.Listed(pair.other().summary(), ask(caller.game(), pair.me(), pair.other())));
        return lists.show(caller.game(), List.of(listed)).get(0);
    }

    /** Accepts a request, and never makes one. */
    public void accept(Caller caller, int otherId) {
        locks.editRelation(caller, otherId, pair -> {
            FriendState state = friendships.state(caller.profileId(), otherId);
            if (state != FriendState.INCOMING && state != FriendState.FRIEND) {
                throw Refusal.notFound("This player has no request waiting.");
            }
            return ask(caller.game(), pair.me(), pair.other());
        });
    }

    /** Declines, withdraws or ends it. */
    public void end(Caller caller, int otherId) {
        locks.editRelation(caller, otherId, pair -> {
            unfriend(caller.game(), pair.me().ref(), pair.other().ref());
            return pair;
        });
    }

    @EventListener
    void on(BlockersChanged change) {
        change.by().forEach(own -> unfriend(change.game(), own, change.profile()));
    }

    @EventListener
    void on(AccountErased erasure) {
        erasure.profiles()
                .forEach(profile ->
                        tell(erasure.game(), friendships.ownersListing(profile.id()), "friend.removed", profile));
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
        // A request that is out holds a place, so accepting it can never overfill the asker's list.
        if (friendships.countByProfileIdAndStateIn(me.id(), FriendState.FRIEND, FriendState.OUTGOING)
                >= game.limits().friends()) {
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
        if (friendships.countByProfileIdAndStateIn(other.id(), FriendState.INCOMING) >= maxIncoming) {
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

    /** Takes each off the other's list, and tells whoever had the other there. */
    private void unfriend(Game game, PlayerRef one, PlayerRef another) {
        if (friendships.delete(one.id(), another.id()) > 0) {
            tell(game, List.of(one.id()), "friend.removed", another);
        }
        if (friendships.delete(another.id(), one.id()) > 0) {
            tell(game, List.of(another.id()), "friend.removed", one);
        }
    }

    private void tell(Game game, List<Integer> whom, String type, PlayerRef about) {
        events.toPlayers(game, whom, Event.of(type).with("profile", about));
    }
}
