package dev.rejoin.match.board;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.BoardEntry;
import dev.rejoin.contracts.match.BoardQuery;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.RatingSchemes;
import dev.rejoin.platform.db.GameDatabase;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Pages of the boards. Places come from memory once it has them, and names from the database, so a new name shows at once. */
@Service
public class BoardService {

    private final BoardCache cache;
    private final IndexedBoards indexed;
    private final GameDatabase database;
    private final PlayerTable playerTable;
    private final RatingSchemes schemes;
    private final Clock clock;

    /** @param rating null if it is not in memory */
    private record Row(
            int position, Ranking.Place place, @Nullable Integer rating) {}

    record Cursor(String board, long value, long revision, int player) {
        static Cursor after(String board, Ranking.Place place) {
            return new Cursor(board, place.value(), place.revision(), place.player());
        }
    }

    BoardService(
            BoardCache cache,
            IndexedBoards indexed,
            GameDatabase database,
            PlayerTable playerTable,
            RatingSchemes schemes,
            Clock clock) {
        this.cache = cache;
        this.indexed = indexed;
        this.database = database;
        this.playerTable = playerTable;
        this.schemes = schemes;
        this.clock = clock;
    }

    public Page<BoardEntry> page(Game game, BoardQuery query) {
        return pageAmong(game, query, null);
    }

    /** As if the board had only these players. Null stands for all. */
    public Page<BoardEntry> pageAmong(Game game, BoardQuery query, @Nullable Collection<Integer> players) {
        return page(game, BoardId.parse(game, query, clock.instant()), query.around(), query.paging(), players);
    }

    public List<BoardEntry> top(Game game, BoardId board, int limit) {
        return page(game, board, null, new Paging(limit, null), null).items();
    }

    /** A cursor overrides {@code around}, so that a client can ask for the next page by adding it. */
    private Page<BoardEntry> page(
            Game game, BoardId board, @Nullable Integer around, Paging paging, @Nullable Collection<Integer> among) {
        if (around != null) {
            InputChecks.profileId("around", around);
        }
        Cursor after = paging.place(Cursor.class);
        if (after != null && !board.name().equals(after.board())) {
            throw Paging.badCursor();
        }
        Ranking.Place last = after == null ? null : new Ranking.Place(after.value(), after.revision(), after.player());
        List<Row> rows = cache.readIfLoaded(game, board, boards -> {
                    Ranking whole = boards.ranking(game, board, clock.instant());
                    BoardWindow window = new BoardWindow(among == null ? whole : whole.among(among), 0);
                    return rowsIn(window, last, around, paging, boards.derivedRatings());
                })
                .orElseGet(() -> {
                    BoardWindow window = among == null
                            ? indexed.window(game, board, last, around, paging.rowsToFetch())
                            : indexed.among(game, board, among);
                    return rowsIn(window, last, around, paging, Optional.empty());
                });
        Page<Row> page = paging.page(rows, row -> Cursor.after(board.name(), row.place()));
        return new Page<>(database.read(game, () -> entries(game, board, page.items())), page.next());
    }

    private static List<Row> rowsIn(
            BoardWindow window,
            Ranking.@Nullable Place after,
            @Nullable Integer around,
            Paging paging,
            Optional<IntUnaryOperator> ratings) {
        Ranking ranking = window.rows();
        int from = after != null ? ranking.indexAfter(after) : firstIndex(ranking, around, paging.limit());
        List<Row> found = new ArrayList<>();
        for (Ranking.Place place : ranking.slice(from, paging.rowsToFetch())) {
            Optional<Integer> rating = ratings.map(known -> known.applyAsInt(place.player()));
            found.add(new Row(window.ahead() + from + found.size() + 1, place, rating.orElse(null)));
        }
        return found;
    }

    private static int firstIndex(Ranking ranking, @Nullable Integer around, int limit) {
        if (around == null) {
            return 0;
        }
        if (!ranking.has(around)) {
            throw Refusal.notFound("The profile " + around + " of 'around' is not on this board.");
        }
        return Math.max(0, Math.min(ranking.indexOf(around) - limit / 2, ranking.size() - limit));
    }

    private List<BoardEntry> entries(Game game, BoardId board, List<Row> rows) {
        boolean isRatingBoard = board.equals(BoardId.RATING);
        List<Integer> ids = rows.stream().map(row -> row.place().player()).toList();
        Map<Integer, KnownPlayer> players = playerTable.find(ids);
        Map<Integer, Integer> ratings = !isRatingBoard && rows.stream().anyMatch(row -> row.rating() == null)
                ? schemes.of(game).ratings(game, ids)
                : Map.of();
        List<BoardEntry> entries = new ArrayList<>();
        for (Row row : rows) {
            // Only a player who was erased during this request is missing.
            KnownPlayer player = players.get(row.place().player());
            if (player != null) {
                int rating = isRatingBoard
                        ? (int) row.place().value()
                        : row.rating() != null ? row.rating() : requireNonNull(ratings.get(player.id()));
                entries.add(new BoardEntry(row.position(), player.ref(), board.valueOf(row.place()), rating));
            }
        }
        return entries;
    }
}
