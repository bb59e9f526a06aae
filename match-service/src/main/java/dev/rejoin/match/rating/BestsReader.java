package dev.rejoin.match.rating;

import dev.rejoin.platform.db.GameDatabase;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads what the boards are made of, a bounded page at a time. Call it inside {@link GameDatabase}. */
@Component
public class BestsReader {
    private final JdbcClient sql;

    BestsReader(JdbcClient sql) {
        this.sql = sql;
    }

    /** By level. */
    public Map<Integer, Marks> marks() {
        Map<Integer, Marks> marks = new HashMap<>();
        sql.sql("SELECT level, score, combo FROM match.mark").query(row -> {
            marks.put(row.getInt(1), new Marks(row.getLong(2), row.getLong(3)));
        });
        return marks;
    }

    /** In the order of their last change. A player who changes again moves to the end, so a reader misses nobody. */
    public List<Standing> standingsAfter(Standing last, int limit) {
        return sql.sql("""
                SELECT player, matches, frag_rating, revision FROM match.standing
                WHERE (revision, player) > (?, ?) ORDER BY revision, player LIMIT %d
                """.formatted(limit))
                .params(last.revision(), last.player())
                .query((row, number) -> new Standing(row.getInt(1), row.getInt(2), row.getInt(3), row.getLong(4)))
                .list();
    }

    public List<Best> bestsOf(List<Standing> players, Collection<Period> periods) {
        // OFFSET 0 keeps this one index probe per player and period.
        return sql.sql("""
                SELECT found.* FROM unnest(?) AS asked (id), unnest(?) AS periods (code), LATERAL (
                    SELECT * FROM match.best WHERE player = asked.id AND period = periods.code OFFSET 0) found
                """)
                .params(
                        players.stream().mapToInt(Standing::player).toArray(),
                        periods.stream().mapToInt(Period::code).toArray())
                .query((row, number) -> Best.read(row))
                .list();
    }

    /** In the order of the players' ids. */
    public List<Best> bestsOfMonth(Period month, int level, int afterPlayer, int limit) {
        // The row comparison and the order fit best_by_month alone, so an empty month costs one probe.
        return sql.sql("""
                SELECT * FROM match.best
                WHERE period <> 0 AND (period, level, player) > (:month, :level, :player) AND (period, level) <= (:month, :level)
                ORDER BY period, level, player LIMIT %d
                """.formatted(limit))
                .param("month", month.code())
                .param("level", level)
                .param("player", afterPlayer)
                .query((row, number) -> Best.read(row))
                .list();
    }
}
