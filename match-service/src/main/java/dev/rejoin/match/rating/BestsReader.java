package dev.rejoin.match.rating;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlArrays;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads what ratings and boards are made of, a bounded page at a time. Call it inside {@link GameDatabase}. */
@Component
public class BestsReader {
    // The numbers under which the boards of level-bests are stored.
    public static final int SCORE_BOARD = 1;
    public static final int COMBO_BOARD = 2;

    /** Of the column {@code player}. OFFSET 0 keeps it to index probes, and the first test spares most games those. */
    public static final String BANNED = """
            (EXISTS (SELECT FROM match.banned_account) AND EXISTS (
                SELECT FROM match.banned_account WHERE account_id = (SELECT account_id FROM match.player p WHERE p.id = player) OFFSET 0))""";

    /** Of the column {@code player}, for a query that passes many rows. It reads the banned players once. */
    public static final String NOT_BANNED = """
            player NOT IN (SELECT id FROM match.player WHERE account_id = ANY (ARRAY(TABLE match.banned_account)))""";

    private final JdbcClient sql;

    BestsReader(JdbcClient sql) {
        this.sql = sql;
    }

    /** By level. */
    public Map<Integer, LevelMarks> marks() {
        Map<Integer, LevelMarks> marks = new HashMap<>();
        sql.sql("SELECT level, " + LevelMarks.COLUMNS + " FROM match.mark").query(row -> {
            marks.put(row.getInt(1), LevelMarks.read(row));
        });
        return marks;
    }

    AllTimeBests allTime(Collection<Integer> players) {
        AllTimeBests found = new AllTimeBests(new HashMap<>(), new HashMap<>(), new HashMap<>());
        // OFFSET 0 keeps this to index probes, however many players are asked about.
        sql.sql("""
                SELECT found.*, asked.id AS asked, standing.matches, %s
                FROM unnest((SELECT ?)) AS asked (id)
                CROSS JOIN LATERAL (SELECT matches FROM match.standing WHERE player = asked.id OFFSET 0) standing
                LEFT JOIN LATERAL (
                    SELECT level, -min(sort_key) FILTER (WHERE board = %2$d) AS score, -min(sort_key) FILTER (WHERE board = %3$d) AS combo
                    FROM match.board_entry WHERE player = asked.id AND period = 0 AND board IN (%2$d, %3$d) GROUP BY level) found ON true
                LEFT JOIN match.mark USING (level)
                """.formatted(LevelMarks.COLUMNS, SCORE_BOARD, COMBO_BOARD))
                .param(SqlArrays.distinctInts(players))
                .query(row -> {
                    found.matches().put(row.getInt("asked"), row.getInt("matches"));
                    if (row.getObject("level") == null) {
                        return;
                    }
                    LevelBest best = new LevelBest(
                            row.getInt("asked"), row.getInt("level"), row.getLong("score"), row.getLong("combo"));
                    found.byPlayer()
                            .computeIfAbsent(best.player(), id -> new ArrayList<>())
                            .add(best);
                    if (!found.marks().containsKey(best.level())) {
                        found.marks().put(best.level(), LevelMarks.read(row));
                    }
                });
        return found;
    }

    /**
     * In the order of their last change. A player who changes again moves to the end, so a reader misses nobody. One who
     * is banned stands as if they had never played.
     */
    public List<PlayerStanding> standingsAfter(RatingScheme scheme, PlayerStanding last, int limit) {

        return sql.sql("""
                SELECT player, matches, %s, revision, %s FROM match.standing
                WHERE (revision, player) > (?, ?) ORDER BY revision, player LIMIT %d
                """.formatted(requireNonNullElse(scheme.ratingColumn(), "0"), BANNED, limit))
                .params(last.revision(), last.player())
                .query((row, number) -> row.getBoolean(5)
                        ? new PlayerStanding(row.getInt(1), 0, 0, row.getLong(4))
                        : new PlayerStanding(row.getInt(1), row.getInt(2), row.getInt(3), row.getLong(4)))
                .list();
    }
}
