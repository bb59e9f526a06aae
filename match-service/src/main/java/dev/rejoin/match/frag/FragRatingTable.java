package dev.rejoin.match.frag;

import static java.util.Objects.requireNonNull;

import dev.rejoin.match.player.PersonalData;
import dev.rejoin.match.rating.RevisionCounter;
import dev.rejoin.platform.db.SqlArrays;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The ratings that frags have earned, as the standings hold them. */
@Component
class FragRatingTable implements PersonalData {
    private final JdbcClient sql;

    FragRatingTable(JdbcClient sql) {
        this.sql = sql;
    }

    /** Has an entry for every id. */
    Map<Integer, Integer> of(Collection<Integer> players) {
        Map<Integer, Integer> ratings = new HashMap<>();
        sql.sql(
                        "SELECT id, coalesce((SELECT frag_rating FROM match.standing WHERE player = id), 0) FROM unnest((SELECT ?)) AS asked (id)")
                .param(SqlArrays.ints(players))
                .query(row -> {
                    ratings.put(row.getInt(1), row.getInt(2));
                });
        return ratings;
    }

    /** Inside a write, with the revision that {@link RevisionCounter} gave. */
    void write(long revision, Map<Integer, Integer> ratings) {
        int[] players = SqlArrays.ints(ratings.keySet());
        sql.sql("""
            INSERT INTO match.standing (player, frag_rating, matches, revision) SELECT *, 0, ? FROM unnest(?, ?)
            ON CONFLICT (player) DO UPDATE SET frag_rating = excluded.frag_rating, revision = excluded.revision
            """)
                .params(
                        revision,
                        players,
                        Arrays.stream(players)
                                .map(player -> requireNonNull(ratings.get(player)))
                                .toArray())
                .update();
    }

    @Override
    public void erase(Erasure erasure) {
        sql.sql("UPDATE match.standing SET frag_rating = 0, revision = ? WHERE player = ?")
                .params(erasure.revision(), erasure.player())
                .update();
    }
}
