package dev.rejoin.match.frag;

import java.util.Collection;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Whom each trusted server has admitted. lobby-service forgets that with the server, while its players play on. Call it
 * inside a write that holds the ledger.
 */
@Component
class AdmittedPlayers {
    /** An admission lasts for the day on which it was last named, and the next. */
    private static final int DAYS_KEPT = 1;

    private final JdbcClient sql;

    AdmittedPlayers(JdbcClient sql) {
        this.sql = sql;
    }

    /** Those of the players whom the server has admitted before. */
    Set<Integer> among(String server, Collection<Integer> players, long today) {
        return Set.copyOf(
                sql.sql("SELECT player FROM match.admission WHERE server = ? AND player = ANY (?) AND day >= ?")
                        .params(server, ids(players), today - DAYS_KEPT)
                        .query((row, number) -> row.getInt(1))
                        .list());
    }

    void keep(String server, Set<Integer> players, long today) {
        sql.sql("""
            INSERT INTO match.admission AS old (server, player, day) SELECT ?, unnest(?), ?
            ON CONFLICT (server, player) DO UPDATE SET day = excluded.day WHERE old.day < excluded.day
            """).params(server, ids(players), today).update();
        sql.sql("""
            DELETE FROM match.admission WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM match.admission WHERE day < ? ORDER BY day LIMIT %d))
            """.formatted(2 * players.size())).param(today - DAYS_KEPT).update();
    }

    void erase(int player) {
        sql.sql("DELETE FROM match.admission WHERE player = ?").param(player).update();
    }

    private static int[] ids(Collection<Integer> players) {
        return players.stream().mapToInt(id -> id).toArray();
    }
}
