package dev.rejoin.match.skill;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.match.player.PersonalData;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlArrays;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The rated matches in the order of their turns, and the ratings that they end in. Call it inside {@link GameDatabase}. */
@Component
class SkillHistory implements PersonalData {

    private final JdbcClient sql;

    record Turn(long turn, long day, List<SkillSeat> seats) {}

    SkillHistory(JdbcClient sql) {
        this.sql = sql;
    }

    /** Of those who have one. */
    Map<Integer, Integer> shownRatings(Collection<Integer> players) {
        Map<Integer, Integer> ratings = new HashMap<>();
        // OFFSET 0 keeps this one index probe per player.
        sql.sql("""
                SELECT id, skill_rating FROM unnest((SELECT ?)) AS asked (id), LATERAL (
                    SELECT skill_rating FROM match.standing WHERE player = asked.id AND skill_rating > 0 OFFSET 0) found
                """).param(SqlArrays.distinctInts(players)).query(row -> {
            ratings.put(row.getInt(1), row.getInt(2));
        });
        return ratings;
    }

    Map<Integer, SkillTally.Latest> latestBefore(long turn, Collection<Integer> players) {
        Map<Integer, SkillTally.Latest> latest = new HashMap<>();
        sql.sql("""
                SELECT found.*, (SELECT day FROM match.skill_match WHERE turn = found.turn)
                FROM unnest((SELECT ?)) AS asked (id), LATERAL (
                    SELECT * FROM match.skill_seat WHERE player = asked.id AND counted AND turn < ? ORDER BY turn DESC LIMIT 1) found
                """).params(SqlArrays.distinctInts(players), turn).query(row -> {
            SkillSeat seat = read(row);
            latest.put(row.getInt("player"), new SkillTally.Latest(seat.after(), seat.shown(), row.getLong("day")));
        });
        return latest;
    }

    /** The players' standings must be locked, so that each one's turns are in the order in which they were rated. */
    void add(long match, long day, List<SkillSeat> seats) {
        sql.sql("""
                WITH added AS (INSERT INTO match.skill_match (match, day) VALUES (?, ?) RETURNING turn),
                seated AS (
                    INSERT INTO match.skill_seat SELECT turn, made.* FROM added, json_to_recordset(?::json) AS made (
                        ordinal integer, player integer, side integer, place integer, counted boolean,
                        before float8[], after float8[], shown integer)
                    RETURNING player, counted, shown)
                UPDATE match.standing s SET skill_rating = shown FROM seated WHERE s.player = seated.player AND counted
                """).params(match, day, Json.text(seats)).update();
    }

    List<Turn> from(long turn, int limit) {
        List<Turn> turns = new ArrayList<>();
        // OFFSET 0 keeps this one index probe per match.
        sql.sql("""
                SELECT found.*, page.day FROM (SELECT * FROM match.skill_match WHERE turn >= ? ORDER BY turn LIMIT ?) page,
                    LATERAL (SELECT * FROM match.skill_seat WHERE turn = page.turn OFFSET 0) found
                ORDER BY found.turn, ordinal
                """).params(turn, limit).query(row -> {
            if (turns.isEmpty() || turns.get(turns.size() - 1).turn() != row.getLong("turn")) {
                turns.add(new Turn(row.getLong("turn"), row.getLong("day"), new ArrayList<>()));
            }
            turns.get(turns.size() - 1).seats().add(read(row));
        });
        return turns;
    }

    void rewrite(List<Turn> turns) {
        sql.sql("""
                UPDATE match.skill_seat s SET before = made.before, after = made.after, shown = made.shown
                FROM json_to_recordset(?::json) AS changed (turn bigint, seats json),
                    json_to_recordset(seats) AS made (ordinal integer, before float8[], after float8[], shown integer)
                WHERE s.turn = ANY (?) AND s.turn = changed.turn AND s.ordinal = made.ordinal
                """)
                .params(Json.text(turns), turns.stream().mapToLong(Turn::turn).toArray())
                .update();
    }

    /** Gives the players who were in them, and notes that a replay must begin at the first. */
    List<Integer> remove(List<Long> matches) {
        return sql.sql("""
                WITH struck AS (DELETE FROM match.skill_match WHERE match = ANY (?) RETURNING turn),
                unseated AS (DELETE FROM match.skill_seat WHERE turn = ANY (ARRAY(TABLE struck)) RETURNING player),
                noted AS (UPDATE match.ledger SET skill_replay = least(skill_replay, (SELECT min(turn) FROM struck)))
                SELECT DISTINCT player FROM unseated WHERE player IS NOT NULL
                """)
                .param(SqlArrays.longs(matches))
                .query((row, number) -> row.getInt(1))
                .list();
    }

    /** Sets the players' ratings to those after their last matches. */
    void publish(long revision, Collection<Integer> players) {
        sql.sql("""
                UPDATE match.standing SET skill_rating = shown, revision = :revision FROM (
                    SELECT id, coalesce((
                        SELECT shown FROM match.skill_seat WHERE player = id AND counted ORDER BY turn DESC LIMIT 1), 0) AS shown
                    FROM unnest(:players) id) latest
                WHERE player = ANY (:players) AND player = id AND skill_rating <> shown
                """)
                .param("revision", revision)
                .param("players", SqlArrays.distinctInts(players))
                .update();
    }

    @Override
    public void erase(Erasure erasure) {
        sql.sql("UPDATE match.skill_seat SET player = NULL, after = before, shown = 0 WHERE player = ?")
                .param(erasure.player())
                .update();
        publish(erasure.revision(), List.of(erasure.player()));
    }

    private static SkillSeat read(ResultSet row) throws SQLException {
        return new SkillSeat(
                row.getInt("ordinal"),
                row.getObject("player", Integer.class),
                row.getInt("side"),
                row.getInt("place"),
                row.getBoolean("counted"),
                strength(row, "before"),
                strength(row, "after"),
                row.getInt("shown"));
    }

    private static Glicko2 strength(ResultSet row, String column) throws SQLException {
        Double[] numbers = (Double[]) row.getArray(column).getArray();
        return new Glicko2(numbers[0], numbers[1], numbers[2]);
    }
}
