package dev.rejoin.profile.friend;

import dev.rejoin.profile.account.Profile;
import java.util.List;
import java.util.Set;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

public interface BlockRepository extends Repository<Block, Block.Key> {
    Block save(Block block);

    boolean existsByAccountIdAndBlockedAccountId(long accountId, long blockedAccountId);

    @Query("select accountId from Block where blockedAccountId = :accountId")
    Set<Long> blockersOf(long accountId);

    @Query("select blockedProfileId from Block where accountId = :accountId")
    List<Integer> profilesBlockedBy(long accountId);

    @Modifying
    @Query("delete from Block where accountId = :accountId and blockedAccountId = :blockedAccountId")
    int delete(long accountId, long blockedAccountId);

    default boolean blocks(Profile blocker, Profile blocked) {
        return existsByAccountIdAndBlockedAccountId(blocker.accountId(), blocked.accountId());
    }
}
