package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.ProfileRepository;
import dev.rejoin.profile.account.ProfileService;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Blocking binds the accounts behind two profiles, and ends whatever was between them. */
@Service
public class BlockService {
    private final GameDatabase database;
    private final BlockRepository blocks;
    private final ProfileRepository profiles;
    private final AccountLocks locks;
    private final ProfileService views;
    private final Limits limits;
    private final ApplicationEventPublisher publisher;

    BlockService(
            GameDatabase database,
            BlockRepository blocks,
            ProfileRepository profiles,
            AccountLocks locks,
            ProfileService views,
            Limits limits,
            ApplicationEventPublisher publisher) {
        this.database = database;
        this.blocks = blocks;
        this.profiles = profiles;
        this.locks = locks;
        this.views = views;
        this.limits = limits;
        this.publisher = publisher;
    }

    public Page<ProfileView> list(Caller caller, Paging paging) {
        return views.among(caller.game(), ids(caller), paging);
    }

    /** The ids of the profiles that the caller's account has blocked. */
    public List<Integer> ids(Caller caller) {
        return database.read(caller.game(), () -> blocks.profilesBlockedBy(caller.accountId()));
    }

    public void block(Caller caller, int otherId) {
        change(caller, otherId, pair -> {
            if (pair.me().accountId() == pair.other().accountId()) {
                throw Refusal.invalid("A player cannot block themselves.");
            }
            if (blocks.blocks(pair.me(), pair.other())) {
                return false;
            }
            if (blocks.profilesBlockedBy(caller.accountId()).size() >= limits.of(Limit.BLOCKS)) {
                throw Refusal.full("A player may block %d others.".formatted(limits.of(Limit.BLOCKS)));
            }
            blocks.save(new Block(pair.me(), pair.other()));
            return true;
        });
    }

    public void unblock(Caller caller, int otherId) {
        change(
                caller,
                otherId,
                pair -> blocks.delete(caller.accountId(), pair.other().accountId()) > 0);
    }

    /** Unblocking parts the two as well: a request that was made during the block must never arrive. */
    private void change(Caller caller, int otherId, Predicate<AccountLocks.Pair> changes) {
        locks.editRelation(caller, otherId, pair -> {
            if (changes.test(pair)) {
                List<PlayerRef> mine = profiles.refsOf(pair.me().accountId());
                profiles.refsOf(pair.other().accountId())
                        .forEach(theirs -> publisher.publishEvent(new BlockersChanged(caller.game(), theirs, mine)));
            }
            return pair;
        });
    }
}
