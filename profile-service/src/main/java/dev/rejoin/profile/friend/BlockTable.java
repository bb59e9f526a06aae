package dev.rejoin.profile.friend;

import dev.rejoin.profile.account.Profile;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which accounts block which. Writers hold the locks of both. */
@Component
public class BlockTable {
    private final JdbcClient sql;

    BlockTable(JdbcClient sql) {
        this.sql = sql;
    }

    public Set<Long> blockersOf(long accountId) {
        return sql.sql("SELECT account_id FROM profile.block WHERE blocked_account_id = ?")
                .param(accountId)
                .query(Long.class)
                .set();
    }

    boolean blocks(Profile blocker, Profile blocked) {
        return !sql.sql("SELECT 1 FROM profile.block WHERE account_id = ? AND blocked_account_id = ?")
                .params(blocker.accountId(), blocked.accountId())
                .query()
                .listOfRows()
                .isEmpty();
    }

    /** The profiles that were named when blocking. */
    List<Integer> blockedBy(long accountId) {
        return sql.sql("SELECT blocked_profile_id FROM profile.block WHERE account_id = ?")
                .param(accountId)
                .query(Integer.class)
                .list();
    }

    void add(Profile blocker, Profile blocked) {
        sql.sql("INSERT INTO profile.block (account_id, blocked_account_id, blocked_profile_id) VALUES (?, ?, ?)")
                .params(blocker.accountId(), blocked.accountId(), blocked.id())
                .update();
    }

    boolean remove(Profile blocker, Profile blocked) {
        return sql.sql("DELETE FROM profile.block WHERE account_id = ? AND blocked_account_id = ?")
                        .params(blocker.accountId(), blocked.accountId())
                        .update()
                > 0;
    }
}
