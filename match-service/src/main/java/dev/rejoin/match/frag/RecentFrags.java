package dev.rejoin.match.frag;

import static java.util.Objects.requireNonNull;

import dev.rejoin.match.player.PersonalData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** How often each player has fragged each other one lately. Call it inside a write that has its revision. */
@Component
class RecentFrags implements PersonalData {
    private final JdbcClient sql;

    RecentFrags(JdbcClient sql) {
        this.sql = sql;
    }

    Map<FragTally.Rivalry, Integer> read(List<FragTally.Rivalry> asked, long today) {
        Map<FragTally.Rivalry, Integer> repeats = new HashMap<>();
        // OFFSET 0 keeps this one index probe per pair.
        sql.sql("""
            SELECT found.* FROM unnest(?, ?) AS asked (killer, victim_account), LATERAL (
                SELECT killer, victim_account, repeats, day FROM match.rivalry
                WHERE killer = asked.killer AND victim_account = asked.victim_account OFFSET 0) found
            """).params(killers(asked), victims(asked)).query(row -> {
            repeats.put(
                    new FragTally.Rivalry(row.getInt(1), row.getLong(2)),
                    FragTally.faded(row.getInt(3), today - row.getLong(4)));
        });
        return repeats;
    }

    void write(Map<FragTally.Rivalry, Integer> repeats, long today) {
        List<FragTally.Rivalry> pairs = List.copyOf(repeats.keySet());
        sql.sql("""
            INSERT INTO match.rivalry AS old (killer, victim_account, repeats, day) SELECT *, ? FROM unnest(?, ?, ?)
            ON CONFLICT (killer, victim_account) DO UPDATE SET repeats = excluded.repeats, day = greatest(old.day, excluded.day)
            """)
                .params(
                        today,
                        killers(pairs),
                        victims(pairs),
                        pairs.stream()
                                .mapToInt(pair -> requireNonNull(repeats.get(pair)))
                                .toArray())
                .update();
        // Each write clears away more than it can add, so no job has to visit an idle game.
        sql.sql("""
            DELETE FROM match.rivalry WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM match.rivalry WHERE day <= ? ORDER BY day LIMIT %d))
            """.formatted(2 * pairs.size()))
                .param(today - FragTally.DAYS_TO_FADE)
                .update();
    }

    @Override
    public void erase(Erasure erasure) {
        sql.sql("DELETE FROM match.rivalry WHERE killer = ? OR victim_account = ?")
                .param(erasure.player())
                .param(erasure.account())
                .update();
    }

    private static int[] killers(List<FragTally.Rivalry> pairs) {
        return pairs.stream().mapToInt(FragTally.Rivalry::killer).toArray();
    }

    private static long[] victims(List<FragTally.Rivalry> pairs) {
        return pairs.stream().mapToLong(FragTally.Rivalry::victimAccount).toArray();
    }
}
