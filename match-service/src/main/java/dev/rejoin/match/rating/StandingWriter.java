package dev.rejoin.match.rating;

import dev.rejoin.match.player.PersonalData;
import dev.rejoin.platform.db.SqlArrays;
import java.util.Collection;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps players' standings. Call it inside a write, with the revision that {@link RevisionCounter} gave. */
@Component
public class StandingWriter implements PersonalData {

    private final JdbcClient sql;

    StandingWriter(JdbcClient sql) {
        this.sql = sql;
    }

    /** Counts a rated match. */
    public void countMatch(long revision, List<Integer> players) {
        add(revision, players, 1);
    }

    /** Takes back a rated match for each time that a player is listed. */
    public void uncount(long revision, List<Integer> players) {
        add(revision, players, -1);
    }

    /** Tells the boards of every replica that these players' entries change. */
    public void touch(long revision, Collection<Integer> players) {
        add(revision, players, 0);
    }

    /** The standing stays, at no matches, as that is how the boards of every replica learn of the erasure. */
    @Override
    public void erase(Erasure erasure) {
        sql.sql("UPDATE match.standing SET matches = 0, revision = ? WHERE player = ?")
                .params(erasure.revision(), erasure.player())
                .update();
    }

    private void add(long revision, Collection<Integer> players, int matches) {
        sql.sql("""
                INSERT INTO match.standing AS old (player, matches, revision)
                SELECT id, ? * count(*), ? FROM unnest(?) id GROUP BY id ORDER BY id
                ON CONFLICT (player) DO UPDATE SET matches = old.matches + excluded.matches, revision = excluded.revision
                """).params(matches, revision, SqlArrays.ints(players)).update();
    }
}
