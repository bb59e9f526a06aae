package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.profile.account.ProfileSummaries;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The friend lists. Writers hold the locks of both accounts. */
@Component
public class FriendshipTable {
    private final JdbcClient sql;

    /** One entry on the list of {@code owner}. */
    record Row(int owner, int other, FriendState state) {}

    /** An entry with the other's profile. */
    record Listed(ProfileSummary card, FriendState state) {}

    FriendshipTable(JdbcClient sql) {
        this.sql = sql;
    }

    public boolean areFriends(int one, int another) {
        return state(one, another) == FriendState.FRIEND;
    }

    @Nullable
    FriendState state(int owner, int other) {
        return rows("SELECT * FROM profile.friendship WHERE profile_id = ? AND other_id = ?", owner, other).stream()
                .map(Row::state)
                .findFirst()
                .orElse(null);
    }

    List<Row> all(int owner) {
        return rows("SELECT * FROM profile.friendship WHERE profile_id = ?", owner);
    }

    List<Listed> page(int owner, long afterId, int rows) {
        // OFFSET 0 keeps this to one index probe for each friend. A limit that is a parameter would have it planned
        // anew each time.
        return sql.sql("SELECT " + ProfileSummaries.COLUMNS
                        + ", state FROM profile.friendship, LATERAL (SELECT * FROM profile.profile WHERE id = other_id OFFSET 0) p"
                        + " WHERE profile_id = ? AND other_id > ? ORDER BY other_id LIMIT " + rows)
                .params(owner, afterId)
                .query((row, number) -> new Listed(ProfileSummaries.read(row), FriendState.valueOf(row.getString(6))))
                .list();
    }

    List<Integer> friendsOf(int owner) {
        return sql.sql("SELECT other_id FROM profile.friendship WHERE profile_id = ? AND state = 'FRIEND'")
                .param(owner)
                .query(Integer.class)
                .list();
    }

    /** Everyone who has this profile on their list. */
    List<Integer> listing(int other) {
        return sql.sql("SELECT profile_id FROM profile.friendship WHERE other_id = ?")
                .param(other)
                .query(Integer.class)
                .list();
    }

    int countIncoming(int owner) {
        return count(owner, "state = 'INCOMING'");
    }

    /** A request that is out holds a place, so accepting it can never overfill the asker's list. */
    int countPlacesTaken(int owner) {
        return count(owner, "state <> 'INCOMING'");
    }

    void put(int owner, int other, FriendState state) {
        sql.sql("""
                INSERT INTO profile.friendship (profile_id, other_id, state) VALUES (?, ?, ?)
                ON CONFLICT (profile_id, other_id) DO UPDATE SET state = excluded.state
                """).params(owner, other, state.name()).update();
    }

    /** Removes the entries of both sides, and gives those that there were. */
    List<Row> removeBetween(int one, int another) {
        return rows(
                "DELETE FROM profile.friendship WHERE (profile_id, other_id) IN ((?, ?), (?, ?)) RETURNING *",
                one,
                another,
                another,
                one);
    }

    private int count(int owner, String condition) {
        return sql.sql("SELECT count(*) FROM profile.friendship WHERE profile_id = ? AND " + condition)
                .param(owner)
                .query(Integer.class)
                .single();
    }

    private List<Row> rows(String query, Object... parameters) {
        return sql.sql(query)
                .params(parameters)
                .query((row, number) -> new Row(
                        row.getInt("profile_id"), row.getInt("other_id"), FriendState.valueOf(row.getString("state"))))
                .list();
    }
}
