package dev.rejoin.match.board;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.rating.BestsReader;
import dev.rejoin.match.rating.RatingScheme;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.platform.db.GameDatabase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Has the database work out the rating board, which is in no index. Call it inside {@link GameDatabase}. */
@Component
class RatingQueries {
    /** Less than a connection may be silent, so that a game too large for this does not pass for an outage. */
    private static final int TIMEOUT_SECONDS = 10;

    private final JdbcClient sql;
    private final BestsReader reader;
    private final RatingSchemes schemes;

    private record Row(int index, Ranking.Place place) {}

    RatingQueries(JdbcClient sql, BestsReader reader, RatingSchemes schemes) {
        this.sql = sql;
        this.reader = reader;
        this.schemes = schemes;
    }

    /** As {@link IndexedBoards#window}, in one query, since each rates every player. */
    BoardWindow window(Game game, Ranking.@Nullable Place after, @Nullable Integer around, int size) {
        String middle = "0";
        List<Object> params = new ArrayList<>();
        if (after != null) {
            middle = "SELECT count(*) FROM ranked WHERE (-rating, 0, player) <= (?, ?, ?)";
            params.addAll(List.of(-after.value(), after.revision(), after.player()));
        } else if (around != null) {
            middle = "SELECT position FROM ranked WHERE player = ?";
            params.add(around);
        }
        return read(ranked(game, "true") + " WHERE abs(position - (" + middle + ")) <= " + size, params);
    }

    BoardWindow among(Game game, int[] players) {
        return read(ranked(game, "player = ANY (?)"), List.of(players));
    }

    private String ranked(Game game, String condition) {
        RatingScheme scheme = schemes.of(game);
        String column = scheme.ratingColumn();
        String ratings = column != null
                ? "SELECT player, %1$s AS rating FROM match.standing WHERE %1$s > 0".formatted(column)
                : scheme.scale(game, reader.marks()).ratingsSql();
        return """
                WITH ranked AS (
                    SELECT row_number() OVER (ORDER BY rating DESC, player) AS position, rating, player
                    FROM (%s) rated WHERE %s AND %s)
                SELECT * FROM ranked
                """.formatted(ratings, condition, BestsReader.NOT_BANNED);
    }

    private BoardWindow read(String query, List<?> params) {
        try {
            List<Row> rows = sql.sql(query + " ORDER BY position")
                    .withQueryTimeout(TIMEOUT_SECONDS)
                    .params(params)
                    .query((row, number) ->
                            new Row(row.getInt(1) - 1, new Ranking.Place(row.getLong(2), 0, row.getInt(3))))
                    .list();
            return BoardWindow.of(
                    rows.stream().map(Row::place).toList(),
                    rows.isEmpty() ? 0 : rows.get(0).index());
        } catch (QueryTimeoutException e) {
            throw BoardCache.beingLoaded();
        }
    }
}
