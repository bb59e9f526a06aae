package dev.rejoin.match.persist;

import dev.rejoin.contracts.session.Caller;
import dev.rejoin.match.player.PlayerTable;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Changes an item within the quotas. Call it inside a write. */
@Component
class ItemWriter {
    private final ItemTable items;
    private final PlayerTable players;
    private final StoragePolicy policy;

    ItemWriter(ItemTable items, PlayerTable players, StoragePolicy policy) {
        this.items = items;
        this.players = players;
        this.policy = policy;
    }

    void put(Caller owner, StoredItem item, byte[] data, Precondition precondition) {
        StoredItem old = lockItem(new ItemKey(owner.profileId(), item.key()), precondition);
        Usage before = old == null ? Usage.NONE : Usage.ofOne(old.size());
        Usage after = Usage.ofOne(data.length);
        policy.requireQuota(owner.game(), StoragePolicy.Store.ITEMS, items.lockUsage(owner.accountId()), before, after);
        policy.admitGrowth(owner.game(), StoragePolicy.Store.ITEMS, owner.address(), before, after, items::addToTotal);
        items.put(owner.profileId(), item, data);
    }

    void delete(ItemKey key, Precondition precondition) {
        lockItem(key, precondition);
        items.delete(key.player(), key.name());
    }

    private @Nullable StoredItem lockItem(ItemKey key, Precondition precondition) {
        players.lock(key.player());
        StoredItem item = items.find(key).orElse(null);
        precondition.requireForWrite(item);
        return item;
    }
}
