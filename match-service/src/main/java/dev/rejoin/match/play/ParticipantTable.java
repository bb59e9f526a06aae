package dev.rejoin.match.play;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PersonalData;
import dev.rejoin.match.rating.Score;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlArrays;
import dev.rejoin.platform.db.SqlTimes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of who played in which match, and what they scored. Call it inside {@link GameDatabase}. */
@Component
class ParticipantTable implements PersonalData {
    private final JdbcClient sql;

    /** A score of a voided match, and what it had counted for. */
    record Struck(int player, int level, boolean counted, boolean rated) {}

    ParticipantTable(JdbcClient sql) {
        this.sql = sql;
    }

    /** Also forgets the addresses from which the player hosted. */
    @Override
    public void erase(Erasure erasure) {
        sql.sql("UPDATE match.match SET host_address = NULL WHERE host = ?")
                .param(erasure.player())
                .update();
        sql.sql("DELETE FROM match.seat WHERE player = ?")
                .param(erasure.player())
                .update();
    }

    void add(Match match, List<Integer> players, Set<Integer> confirmed) {
        sql.sql("""
                INSERT INTO match.seat (match, player, ordinal, confirmed)
                SELECT ?, player, ordinal, player = ANY (?) FROM unnest(?) WITH ORDINALITY AS listed (player, ordinal)
                """)
                .params(match.number(), SqlArrays.ints(confirmed), SqlArrays.ints(players))
                .update();
    }

    void confirm(Match match, int player) {
        sql.sql("UPDATE match.seat SET confirmed = true WHERE match = ? AND player = ?")
                .params(match.number(), player)
                .update();
    }

    /** Those of the players who are in at least so many of the matches that an account's servers have uploaded since. */
    Set<Integer> inUploadsOf(long hostAccount, Set<Integer> players, Instant since, long atLeast) {
        return sql.sql("""
                SELECT s.player FROM match.seat s
                JOIN match.match m ON m.number = s.match JOIN match.player h ON h.id = m.host
                WHERE s.player = ANY (?) AND h.account_id = ? AND m.server_key IS NOT NULL AND m.finished_at > ?
                GROUP BY s.player HAVING count(*) >= ?
                """)
                .params(SqlArrays.ints(players), hostAccount, SqlTimes.time(since), atLeast)
                .query((row, number) -> row.getInt(1))
                .set();
    }

    /** Gives the seats that counted or were eligible until now. */
    List<Struck> uncount(List<Match> matches) {
        return sql.sql("""
                UPDATE match.seat s SET counted = false, eligible = false
                FROM unnest(?) AS struck (number) JOIN match.match m USING (number) JOIN match.seat old ON old.match = m.number
                WHERE s.match = old.match AND s.player = old.player AND (old.eligible OR old.counted)
                RETURNING s.player, m.level, old.counted, m.rated_by IS NOT NULL
                """)
                .param(matches.stream().mapToLong(Match::number).toArray())
                .query((row, number) -> new Struck(row.getInt(1), row.getInt(2), row.getBoolean(3), row.getBoolean(4)))
                .list();
    }

    /** @param eligible the scores that any board may take, now or once it is added */
    void setOutcomes(Match match, List<MatchView.Outcome> outcomes, List<Score> eligible, Instant finishedAt) {
        sql.sql("""
                UPDATE match.seat SET score = made.score, combo = made.combo, counted = made.counted, rating = made.rating,
                    team = made.team, place = made.place, stats = nullif(made.stats, '{}'),
                    eligible = player = ANY (:eligible), counted_at = CASE WHEN made.counted OR player = ANY (:eligible) THEN :at END
                FROM json_to_recordset(CAST(:outcomes AS json)) AS made (
                    profile integer, score bigint, combo bigint, team text, place integer, stats jsonb, counted boolean, rating integer)
                WHERE match = :match AND player = made.profile
                """)
                .param("eligible", eligible.stream().mapToInt(Score::profile).toArray())
                .param("at", SqlTimes.time(finishedAt))
                .param("outcomes", Json.text(outcomes))
                .param("match", match.number())
                .update();
    }

    /** Each match's seats come in the order in which the host listed them. */
    List<Participant> of(List<Match> matches) {
        // OFFSET 0 keeps this one index probe per match and per player.
        return sql.sql("""
                SELECT found.*, known.* FROM unnest((SELECT ?)) AS asked (number),
                    LATERAL (SELECT * FROM match.seat WHERE match = asked.number OFFSET 0) found,
                    LATERAL (SELECT account_id, name FROM match.player WHERE id = found.player AND name IS NOT NULL OFFSET 0) known
                ORDER BY ordinal
                """)
                .param(matches.stream().mapToLong(Match::number).toArray())
                .query((row, number) -> read(row))
                .list();
    }

    private static Participant read(ResultSet row) throws SQLException {
        int player = row.getInt("player");
        MatchView.Outcome outcome = row.getObject("score") == null
                ? null
                : new MatchView.Outcome(
                        new Score(
                                player,
                                row.getLong("score"),
                                row.getLong("combo"),
                                row.getString("team"),
                                row.getObject("place", Integer.class),
                                Score.statsOf(row.getString("stats"))),
                        row.getBoolean("counted"),
                        row.getInt("rating"));
        KnownPlayer known = new KnownPlayer(player, row.getLong("account_id"), row.getString("name"));
        return new Participant(row.getLong("match"), known, row.getBoolean("confirmed"), outcome);
    }
}
