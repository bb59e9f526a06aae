package dev.rejoin.profile.friend;

import dev.rejoin.platform.db.AssignedIdEntity;
import dev.rejoin.profile.account.Profile;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;

/** One account blocks another. Writers hold the locks of both. */
@Entity
@IdClass(Block.Key.class)
public class Block extends AssignedIdEntity<Block.Key> {
    @Id
    private long accountId;

    @Id
    private long blockedAccountId;

    /** The profile that was named, so that the list reveals no other profile of that account. */
    @SuppressWarnings("UnusedVariable") // Queries read it.
    private int blockedProfileId;

    record Key(long accountId, long blockedAccountId) {}

    Block() {}

    Block(Profile blocker, Profile blocked) {
        this.accountId = blocker.accountId();
        this.blockedAccountId = blocked.accountId();
        this.blockedProfileId = blocked.id();
    }

    @Override
    public Key getId() {
        return new Key(accountId, blockedAccountId);
    }
}
