package dev.rejoin.match.play;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.db.GameDatabase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of who played in which match, and what they scored. Call it inside {@link GameDatabase}. */
@Component
public class Seats {
    private final JdbcClient sql;

    Seats(JdbcClient sql) {
        this.sql = sql;
    }

    public void erase(int player) {
        sql.sql("DELETE FROM match.seat WHERE player = ?").param(player).update();
    }

    void add(Match match, List<Integer> players) {
        sql.sql("""
                INSERT INTO match.seat (match, player, ordinal, confirmed)
                SELECT ?, player, ordinal, player = ? FROM unnest(?) WITH ORDINALITY AS listed (player, ordinal)
                """)
                .params(
                        match.number(),
                        requireNonNullElse(match.host(), 0),
                        players.stream().mapToInt(id -> id).toArray())
                .update();
    }

    void confirm(Match match, int player) {
        sql.sql("UPDATE match.seat SET confirmed = true WHERE match = ? AND player = ?")
                .params(match.number(), player)
                .update();
    }

    /** Gives the players whose scores counted until now. */
    List<Integer> uncount(Match match) {
        return sql.sql("UPDATE match.seat SET counted = false WHERE match = ? AND counted RETURNING player")
                .param(match.number())
                .query((row, number) -> row.getInt(1))
                .list();
    }

    void setOutcomes(Match match, List<MatchView.Outcome> outcomes) {
        sql.sql("""
                UPDATE match.seat SET score = made.score, combo = made.combo, counted = made.counted, rating = made.rating
                FROM json_to_recordset(?::json) AS made (profile integer, score bigint, combo bigint, counted boolean, rating integer)
                WHERE match = ? AND player = made.profile
                """).params(Json.text(outcomes), match.number()).update();
    }

    /** Each match's seats come in the order in which the host listed them. */
    List<Seat> of(List<Match> matches) {
        // OFFSET 0 keeps this one index probe per match.
        return sql.sql("""
                SELECT found.* FROM unnest(?) AS asked (number), LATERAL (
                    SELECT * FROM match.seat WHERE match = asked.number OFFSET 0) found
                ORDER BY ordinal
                """)
                .param(matches.stream().mapToLong(Match::number).toArray())
                .query((row, number) -> read(row))
                .list();
    }

    private static Seat read(ResultSet row) throws SQLException {
        int player = row.getInt("player");
        MatchView.Outcome outcome = row.getObject("score") == null
                ? null
                : new MatchView.Outcome(
                        player,
                        row.getLong("score"),
                        row.getLong("combo"),
                        row.getBoolean("counted"),
                        row.getInt("rating"));
        return new Seat(row.getLong("match"), player, row.getBoolean("confirmed"), outcome);
    }
}
