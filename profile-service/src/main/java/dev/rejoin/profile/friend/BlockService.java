package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.Profile;
import dev.rejoin.profile.account.ProfileRepository;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Blocking binds the accounts behind two profiles, and ends whatever was between them. */
@Service
public class BlockService {
    private final GameDatabase database;
    private final BlockTable blocks;
    private final FriendService friends;
    private final ProfileRepository profiles;
    private final AccountLocks locks;
    private final RatingCache ratings;
    private final Limits limits;
    private final RateLimiter limiter;
    private final ApplicationEventPublisher publisher;

    BlockService(
            GameDatabase database,
            BlockTable blocks,
            FriendService friends,
            ProfileRepository profiles,
            AccountLocks locks,
            RatingCache ratings,
            Limits limits,
            RateLimiter limiter,
            ApplicationEventPublisher publisher) {
        this.database = database;
        this.blocks = blocks;
        this.friends = friends;
        this.profiles = profiles;
        this.locks = locks;
        this.ratings = ratings;
        this.limits = limits;
        this.limiter = limiter;
        this.publisher = publisher;
    }

    public Page<ProfileView> list(Caller caller, Paging paging) {
        Page<Integer> ids = paging.slice(
                database.read(caller.game(), () -> blocks.blockedBy(caller.accountId())), Integer.class, id -> id);
        List<ProfileSummary> cards = database.read(caller.game(), () -> profiles.findAll(ids.items())).stream()
                .map(Profile::card)
                .toList();
        return new Page<>(ratings.view(caller.game(), cards), ids.next());
    }

    /** The ids of the profiles that the caller's account has blocked. */
    public List<Integer> ids(Caller caller) {
        return List.copyOf(database.read(caller.game(), () -> blocks.blockedBy(caller.accountId())));
    }

    public void block(Caller caller, int otherId) {
        change(caller, otherId, pair -> {
            if (pair.me().accountId() == pair.other().accountId()) {
                throw Refusal.invalid("A player cannot block themselves.");
            }
            if (blocks.blocks(pair.me(), pair.other())) {
                return false;
            }
            if (blocks.blockedBy(caller.accountId()).size() >= limits.of(Limit.BLOCKS)) {
                throw Refusal.full("A player may block %d others.".formatted(limits.of(Limit.BLOCKS)));
            }
            blocks.add(pair.me(), pair.other());
            return true;
        });
    }

    public void unblock(Caller caller, int otherId) {
        change(caller, otherId, pair -> blocks.remove(pair.me(), pair.other()));
    }

    /** Unblocking parts the two as well: a request that was made during the block must never arrive. */
    private void change(Caller caller, int otherId, Predicate<AccountLocks.Pair> changes) {
        caller.takePerAccount(limiter, Rate.FRIEND_CHANGES_PER_ACCOUNT);
        database.change(caller.game(), () -> {
            AccountLocks.Pair pair = locks.lock(caller, otherId);
            if (changes.test(pair)) {
                List<Profile> mine = profiles.findByAccountIdOrderById(caller.accountId());
                for (Profile theirs :
                        profiles.findByAccountIdOrderById(pair.other().accountId())) {
                    mine.forEach(own -> friends.part(caller.game(), own, theirs));
                    publisher.publishEvent(new BlockersChanged(caller.game(), theirs.id()));
                }
            }
        });
    }
}
