package dev.rejoin.match.board;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.entry.BoardFiller;
import dev.rejoin.match.entry.RankingKey;
import dev.rejoin.match.rating.BestsReader;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlArrays;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads parts of boards straight from the database, for as long as memory cannot answer. */
@Component
class IndexedBoards {
    /** A board with no more rows loads in a moment. */
    static final int FEW_ROWS = 10_000;

    private static final int WAIT_SECONDS = 10;
    private static final String PLACE = "(sort_key, revision, player)";

    private final GameDatabase database;
    private final JdbcClient sql;
    private final BoardFiller filler;
    private final RatingQueries ratings;

    /** A position takes a count of all who are ahead. Many of those at once would starve the load and the results. */
    private final Semaphore readers = new Semaphore(2, true);

    /** The rating board takes much longer, and must not hold up the others. */
    private final Semaphore ratingReaders = new Semaphore(1, true);

    IndexedBoards(GameDatabase database, JdbcClient sql, BoardFiller filler, RatingQueries ratings) {
        this.database = database;
        this.sql = sql;
        this.filler = filler;
        this.ratings = ratings;
    }

    boolean isLarge(Game game, BoardId board) {
        String rows = board.board() == null ? "FROM match.standing" : rowsOf(game, board);
        String query = "SELECT EXISTS (SELECT " + rows + " OFFSET " + FEW_ROWS + ")";
        return database.read(game, () -> sql.sql(query).query(Boolean.class).single());
    }

    /**
     * Has at least so many rows after the cursor, or else on each side of the player, or else from the top. It is empty if
     * that player is not on the board.
     */
    BoardWindow window(Game game, BoardId board, Ranking.@Nullable Place after, @Nullable Integer around, int size) {
        if (board.board() == null) {
            return read(game, ratingReaders, () -> ratings.window(game, after, around, size));
        }
        String rows = rowsOf(game, board);
        return read(game, readers, () -> {
            if (after != null) {
                return BoardWindow.of(next(rows, after, size), count(rows, "<=", after));
            }
            if (around == null) {
                return BoardWindow.of(places(rows + " ORDER BY sort_key, revision, player LIMIT " + size), 0);
            }
            List<Ranking.Place> found = new ArrayList<>(places(rows + " AND player = ?", around));
            if (found.isEmpty()) {
                return BoardWindow.of(found, 0);
            }
            Ranking.Place own = found.get(0);
            List<Ranking.Place> before = places(
                    beside(rows, "<") + " ORDER BY sort_key DESC, revision DESC, player DESC LIMIT " + size,
                    keyOf(own));
            found.addAll(before);
            found.addAll(next(rows, own, size));
            return BoardWindow.of(found, before.size() < size ? 0 : count(rows, "<", before.get(size - 1)));
        });
    }

    /** As if the board had only these players. */
    BoardWindow among(Game game, BoardId board, Collection<Integer> players) {
        int[] ids = SqlArrays.ints(players);
        if (board.board() == null) {
            return database.read(game, () -> ratings.among(game, ids));
        }
        String rows = rowsOf(game, board);
        return database.read(game, () -> BoardWindow.of(places(rows + " AND player = ANY (?)", (Object) ids), 0));
    }

    private BoardWindow read(Game game, Semaphore turns, Supplier<BoardWindow> query) {
        try {
            if (turns.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS)) {
                try {
                    return database.read(game, query);
                } finally {
                    turns.release();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw BoardCache.beingLoaded();
    }

    /** A FROM and a WHERE clause, for rows with the columns of {@link #PLACE}. */
    private String rowsOf(Game game, BoardId id) {
        RankingKey key = filler.filled(game, requireNonNull(id.board())).key(id.period(), id.level());
        return "FROM match.board_entry WHERE board = " + key.board() + " AND period = "
                + key.period().code() + " AND level = " + key.level() + " AND " + BestsReader.NOT_BANNED;
    }

    private List<Ranking.Place> next(String rows, Ranking.Place place, int size) {
        return places(beside(rows, ">") + " ORDER BY sort_key, revision, player LIMIT " + size, keyOf(place));
    }

    private int count(String rows, String side, Ranking.Place place) {
        return sql.sql("SELECT count(*) " + beside(rows, side))
                .params(keyOf(place))
                .query(Integer.class)
                .single();
    }

    private List<Ranking.Place> places(String clauses, Object... params) {
        return sql.sql("SELECT sort_key, revision, player " + clauses)
                .params(params)
                .query((row, number) -> new Ranking.Place(-row.getLong(1), row.getLong(2), row.getInt(3)))
                .list();
    }

    private static String beside(String rows, String side) {
        return rows + " AND " + PLACE + " " + side + " (?, ?, ?)";
    }

    private static Object[] keyOf(Ranking.Place place) {
        return new Object[] {-place.value(), place.revision(), place.player()};
    }
}
