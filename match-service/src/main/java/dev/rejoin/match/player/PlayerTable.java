package dev.rejoin.match.player;

import dev.rejoin.platform.db.SqlArrays;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of players. Call it inside {@link GameDatabase}. */
@Component
public class PlayerTable {
    private final JdbcClient sql;

    PlayerTable(JdbcClient sql) {
        this.sql = sql;
    }

    /** Changes nothing if the player is erased, or a later copy is there already. */
    public void put(KnownPlayer player, long revision) {
        sql.sql("""
                INSERT INTO match.player AS old (id, account_id, name, copy_revision) VALUES (?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE
                SET account_id = excluded.account_id, name = excluded.name, copy_revision = excluded.copy_revision
                WHERE old.name IS NOT NULL AND old.copy_revision < excluded.copy_revision
                """)
                .params(player.id(), player.accountId(), player.name(), revision)
                .update();
    }

    public void erase(int id) {
        sql.sql("""
                INSERT INTO match.player (id, copy_revision) VALUES (?, 0)
                ON CONFLICT (id) DO UPDATE SET account_id = NULL, name = NULL
                """).param(id).update();
    }

    /** Those of the players who are known and not erased, by id. */
    public Map<Integer, KnownPlayer> find(Collection<Integer> ids) {
        // OFFSET 0 keeps this one index probe per id. Given a long list, the planner would rather scan the table.
        // The inner SELECT hides the list's length, for which a short one would be planned anew at each call.
        return sql
                .sql("""
                SELECT found.* FROM unnest((SELECT ?)) AS asked (id), LATERAL (
                    SELECT id, account_id, name FROM match.player WHERE id = asked.id AND name IS NOT NULL OFFSET 0) found
                """)
                .param(SqlArrays.distinctInts(ids))
                .query((row, number) -> new KnownPlayer(row.getInt(1), row.getLong(2), row.getString(3)))
                .list()
                .stream()
                .collect(Collectors.toMap(KnownPlayer::id, player -> player));
    }

    /** Makes writes of a player's stored data and their erasure take turns. Refuses if they are gone. */
    public void lock(int id) {
        boolean gone = sql.sql("SELECT id FROM match.player WHERE id = ? AND name IS NOT NULL FOR NO KEY UPDATE")
                .param(id)
                .query()
                .listOfRows()
                .isEmpty();
        if (gone) {
            throw PlayerLookup.unknown(id);
        }
    }

    public boolean isErased(int id) {
        return sql.sql("SELECT EXISTS (SELECT FROM match.player WHERE id = ? AND name IS NULL)")
                .param(id)
                .query(Boolean.class)
                .single();
    }
}
