package dev.rejoin.match.entry;

import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.rating.Score;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlTimes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads the stored scores that boards may take. Call it inside a write of {@link GameDatabase}. */
@Component
class MatchHistory {

    /** About so many scores make one step of a fill, for which a result of the same players has to wait. */
    static final int SEATS_PER_STEP = 1000;

    private final JdbcClient sql;

    /** @param upTo no other player lies up to this id, which is the highest there can be once none is left */
    record Locked(List<Integer> players, int upTo) {}

    MatchHistory(JdbcClient sql) {
        this.sql = sql;
    }

    /**
     * Locks the standings of the next few players, which whoever changes a player's entries does first. It stops before
     * one that is locked already, so it never waits and is in no deadlock.
     */
    Locked lockPlayersAfter(int after) {
        int upTo = sql.sql("SELECT player FROM match.seat WHERE player > ? ORDER BY player OFFSET %d LIMIT 1"
                        .formatted(SEATS_PER_STEP))
                .param(after)
                .query(Integer.class)
                .optional()
                .orElse(Integer.MAX_VALUE);
        List<Integer> players = new ArrayList<>();
        List<Integer> busy = new ArrayList<>();
        sql.sql("""
                SELECT player, (SELECT true FROM match.standing l WHERE l.player = s.player FOR NO KEY UPDATE SKIP LOCKED)
                FROM match.standing s WHERE player > ? AND player <= ? ORDER BY player
                """).params(after, upTo).query(row -> {
            (row.getBoolean(2) && busy.isEmpty() ? players : busy).add(row.getInt(1));
        });
        return new Locked(players, busy.isEmpty() ? upTo : players.isEmpty() ? after : players.get(players.size() - 1));
    }

    /**
     * In the order of the results.
     *
     * @param levels null for all
     */
    void replay(
            Collection<Integer> players,
            @Nullable Collection<Integer> levels,
            BiConsumer<FinishedMatch, Score> reader) {
        // OFFSET 0 keeps this to index probes.
        sql.sql("""
                SELECT s.*, m.* FROM unnest(?) AS asked (id),
                    LATERAL (SELECT match, player, score, combo, stats FROM match.seat WHERE player = asked.id AND eligible OFFSET 0) s,
                    LATERAL (
                        SELECT level, mode, accounts, rated_by, revision, finished_at FROM match.match
                        WHERE number = s.match AND (? OR level = ANY (?)) OFFSET 0) m
                ORDER BY revision
                """)
                .withFetchSize(SEATS_PER_STEP)
                .params(EntryTable.ints(players), levels == null, EntryTable.ints(levels))
                .query(row -> {
                    reader.accept(
                            match(row),
                            new Score(row.getInt("player"), row.getLong("score"), row.getLong("combo"))
                                    .with(Score.statsOf(row.getString("stats"))));
                });
    }

    private static FinishedMatch match(ResultSet row) throws SQLException {
        String ratedBy = row.getString("rated_by");
        return new FinishedMatch(
                row.getInt("level"),
                row.getString("mode"),
                row.getInt("accounts"),
                ratedBy == null ? null : RatingRules.Scheme.valueOf(ratedBy),
                row.getLong("revision"),
                SqlTimes.instant(row, "finished_at"));
    }
}
