package dev.rejoin.match.rating;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.db.GameDatabase;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The ratings of the scheme {@code frags}, which are stored. Call it inside {@link GameDatabase}. */
@Component
public class FragRatings {
    private final JdbcClient sql;

    FragRatings(JdbcClient sql) {
        this.sql = sql;
    }

    /** Ranks are not stored, so they follow the game file. */
    public static Map<Integer, Rating> ranked(Game game, Map<Integer, Integer> ratings) {
        Map<Integer, Rating> ranked = new HashMap<>();
        ratings.forEach((player, rating) ->
                ranked.put(player, new Rating(rating, (int) game.rating().rankStarts().stream()
                        .skip(1)
                        .filter(start -> start <= rating)
                        .count())));
        return ranked;
    }

    /** Has an entry for every id. */
    public Map<Integer, Integer> read(Collection<Integer> players) {
        Map<Integer, Integer> ratings = new HashMap<>();
        sql.sql(
                        "SELECT id, coalesce((SELECT frag_rating FROM match.standing WHERE player = id), 0) FROM unnest(?) AS asked (id)")
                .param(players.stream().mapToInt(id -> id).toArray())
                .query(row -> {
                    ratings.put(row.getInt(1), row.getInt(2));
                });
        return ratings;
    }

    /** Inside a write, with the revision that {@link RevisionCounter} gave. */
    public void write(long revision, Map<Integer, Integer> ratings) {
        int[] players = ratings.keySet().stream().mapToInt(id -> id).toArray();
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

    public void erase(long revision, int player) {
        sql.sql("UPDATE match.standing SET frag_rating = 0, revision = ? WHERE player = ?")
                .params(revision, player)
                .update();
    }
}
