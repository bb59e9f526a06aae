package dev.rejoin.match.frag;

import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PersonalData;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.platform.db.SqlArrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Whom each trusted server has admitted. lobby-service forgets that with the server, while its players play on. Call it
 * inside a write that has its revision.
 */
@Component
class AdmittedPlayers implements PersonalData {
    /** An admission lasts for the day on which it was last named, and the next. */
    private static final int DAYS_KEPT = 1;

    private final JdbcClient sql;
    private final PlayerTable playerTable;

    AdmittedPlayers(JdbcClient sql, PlayerTable playerTable) {
        this.sql = sql;
        this.playerTable = playerTable;
    }

    /** Renews and gives the existing players whom the report admits, or whom it names and its server has admitted before. */
    Map<Integer, KnownPlayer> admit(MatchApi.FragReport report, Set<Integer> named, long today) {
        Set<Integer> ids = new HashSet<>(report.admitted());
        ids.addAll(sql.sql("SELECT player FROM match.admission WHERE server = ? AND player = ANY (?) AND day >= ?")
                .params(report.server(), SqlArrays.ints(named), today - DAYS_KEPT)
                .query((row, number) -> row.getInt(1))
                .list());
        Map<Integer, KnownPlayer> admitted = playerTable.find(ids);
        keep(report.server(), admitted.keySet(), today);
        return admitted;
    }

    private void keep(String server, Set<Integer> players, long today) {
        sql.sql("""
            INSERT INTO match.admission AS old (server, player, day) SELECT ?, unnest(?), ?
            ON CONFLICT (server, player) DO UPDATE SET day = excluded.day WHERE old.day < excluded.day
            """).params(server, SqlArrays.ints(players), today).update();
        sql.sql("""
            DELETE FROM match.admission WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM match.admission WHERE day < ? ORDER BY day LIMIT %d))
            """.formatted(2 * players.size())).param(today - DAYS_KEPT).update();
    }

    @Override
    public void erase(Erasure erasure) {
        sql.sql("DELETE FROM match.admission WHERE player = ?")
                .param(erasure.player())
                .update();
    }
}
