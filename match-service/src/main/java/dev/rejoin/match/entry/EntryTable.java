package dev.rejoin.match.entry;

import dev.rejoin.contracts.game.Board;
import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.rating.BestsReader;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlArrays;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of all boards' entries. Call it inside {@link GameDatabase}. */
@Component
public class EntryTable {

    private static final String MERGED = """
            CASE WHEN old.board = ANY (:summed) THEN greatest(-%1$d, least(%1$d, old.sort_key + excluded.sort_key))
                WHEN old.board = ANY (:replaced) THEN excluded.sort_key
                ELSE least(old.sort_key, excluded.sort_key) END""".formatted(RatingRules.NO_CAP);

    private static final String INSERT = """
            INSERT INTO match.board_entry AS old (player, board, period, level, sort_key, revision)
            SELECT * FROM unnest(:players, :boards, :periods, :levels, :sortKeys, :revisions)
            """;

    private final JdbcClient sql;

    /**
     * An all-time entry that a result has changed.
     *
     * @param leader who was first in that ranking until then
     * @param belowMarks whether it is a score or combo too low to change a mark
     */
    record Change(
            StoredEntry entry, boolean banned, @Nullable Leader leader, boolean belowMarks) {}

    record Leader(int player, long merit) {}

    EntryTable(JdbcClient sql) {
        this.sql = sql;
    }

    /** Best first, without the banned. */
    public List<StoredEntry> page(RankingKey key, @Nullable StoredEntry after, int limit) {
        return sql.sql("""
                SELECT player, sort_key, revision FROM match.board_entry
                WHERE board = ? AND period = ? AND level = ? AND (sort_key, revision, player) > (?, ?, ?) AND %s
                ORDER BY sort_key, revision, player LIMIT %d
                """.formatted(BestsReader.NOT_BANNED, limit))
                .params(key.board(), key.period().code(), key.level())
                .params(
                        after == null
                                ? List.of(Long.MIN_VALUE, 0L, 0)
                                : List.of(-after.merit(), after.revision(), after.player()))
                .query((row, number) -> new StoredEntry(key, row.getInt(1), -row.getLong(2), row.getLong(3)))
                .list();
    }

    /** What some players have in some periods, without the banned. */
    public List<StoredEntry> of(Collection<Integer> players, Set<BoardPeriod> periods) {
        // OFFSET 0 keeps this one index probe per player and period.
        return sql.sql("""
                SELECT found.* FROM (SELECT * FROM unnest(?) AS asked (player) WHERE NOT %s OFFSET 0) asked,
                    unnest(?) AS periods (code),
                    LATERAL (SELECT * FROM match.board_entry WHERE player = asked.player AND period = periods.code OFFSET 0) found
                """.formatted(BestsReader.BANNED))
                .params(
                        ints(players),
                        periods.stream().mapToInt(BoardPeriod::code).toArray())
                .query((row, number) -> read(row))
                .list();
    }

    /** Takes all of a result in one statement. The query after it still sees the table as it was before. */
    List<Change> merge(Collection<StoredEntry> entries, List<StoredBoard> boards) {
        String statement =
                """
                WITH changed AS (
                    %s ON CONFLICT (player, period, board, level) DO UPDATE SET sort_key = %s, revision = excluded.revision
                    WHERE old.sort_key <> %2$s RETURNING *)
                SELECT changed.*, %s AS banned, leader, leading_key, -sort_key <= (
                    SELECT CASE changed.board WHEN %4$d THEN score_floor WHEN %5$d THEN combo_floor END
                    FROM match.mark WHERE level = changed.level) AS below_marks
                FROM changed LEFT JOIN LATERAL (
                    SELECT player AS leader, sort_key AS leading_key FROM match.board_entry e
                    WHERE e.board = changed.board AND e.period = 0 AND e.level = changed.level AND NOT %3$s
                    ORDER BY e.sort_key, e.revision, e.player LIMIT 1) top ON true
                WHERE changed.period = 0
                """.formatted(INSERT, MERGED, BestsReader.BANNED, BestsReader.SCORE_BOARD, BestsReader.COMBO_BOARD);
        return withColumns(statement, entries)
                .param("summed", numbers(boards, Board.Keep.SUM))
                .param("replaced", numbers(boards, Board.Keep.LATEST))
                .query((row, number) -> new Change(
                        read(row),
                        row.getBoolean("banned"),
                        row.getObject("leader") == null
                                ? null
                                : new Leader(row.getInt("leader"), -row.getLong("leading_key")),
                        row.getBoolean("below_marks")))
                .list();
    }

    void insert(Collection<StoredEntry> entries) {
        withColumns(INSERT, entries).update();
    }

    /**
     * Gives the rankings that lost an entry.
     *
     * @param boards null for all
     * @param levels null for all
     */
    Set<RankingKey> delete(
            Collection<Integer> players, @Nullable Collection<Integer> boards, @Nullable Collection<Integer> levels) {
        return sql.sql("""
                WITH deleted AS (
                    DELETE FROM match.board_entry
                    WHERE player = ANY (?) AND (? OR board = ANY (?)) AND (? OR level = ANY (?)) RETURNING board, period, level)
                SELECT DISTINCT * FROM deleted
                """)
                .params(ints(players), boards == null, ints(boards), levels == null, ints(levels))
                .query((row, number) -> readKey(row))
                .set();
    }

    static int[] ints(@Nullable Collection<Integer> values) {
        return values == null ? new int[0] : SqlArrays.ints(values);
    }

    private JdbcClient.StatementSpec withColumns(String statement, Collection<StoredEntry> entries) {
        return sql.sql(statement)
                .param("players", entries.stream().mapToInt(StoredEntry::player).toArray())
                .param(
                        "boards",
                        entries.stream().mapToInt(entry -> entry.key().board()).toArray())
                .param(
                        "periods",
                        entries.stream()
                                .mapToInt(entry -> entry.key().period().code())
                                .toArray())
                .param(
                        "levels",
                        entries.stream().mapToInt(entry -> entry.key().level()).toArray())
                .param(
                        "sortKeys",
                        entries.stream().mapToLong(entry -> -entry.merit()).toArray())
                .param(
                        "revisions",
                        entries.stream().mapToLong(StoredEntry::revision).toArray());
    }

    private static int[] numbers(List<StoredBoard> boards, Board.Keep keep) {
        return boards.stream()
                .filter(board -> board.rule().keep() == keep)
                .mapToInt(StoredBoard::number)
                .toArray();
    }

    private static StoredEntry read(ResultSet row) throws SQLException {
        return new StoredEntry(readKey(row), row.getInt("player"), -row.getLong("sort_key"), row.getLong("revision"));
    }

    private static RankingKey readKey(ResultSet row) throws SQLException {
        return new RankingKey(row.getInt("board"), new BoardPeriod(row.getInt("period")), row.getInt("level"));
    }
}
