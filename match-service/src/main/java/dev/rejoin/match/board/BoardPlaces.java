package dev.rejoin.match.board;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.BoardQuery;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.platform.db.GameDatabase;
import java.time.Clock;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Finds a player's place on a board and the match behind it, for a report. */
@Service
public class BoardPlaces {
    private final BoardCache cache;
    private final GameDatabase database;
    private final JdbcClient sql;
    private final Clock clock;

    private record Found(int position, Ranking.Place place) {}

    BoardPlaces(BoardCache cache, GameDatabase database, JdbcClient sql, Clock clock) {
        this.cache = cache;
        this.database = database;
        this.sql = sql;
        this.clock = clock;
    }

    public MatchApi.BoardPlace find(Game game, BoardQuery query) {
        int player = InputChecks.profileId("around", query.around());
        BoardId board = BoardId.parse(game, query, clock.instant());
        Found found = cache.read(game, boards -> {
            Ranking ranking = boards.ranking(game, board, clock.instant());
            if (!ranking.has(player)) {
                throw Refusal.notFound("The profile " + player + " is not on this board.");
            }
            int index = ranking.indexOf(player);
            return new Found(index + 1, ranking.slice(index, 1).get(0));
        });
        Optional<String> match = database.read(
                game,
                () -> sql.sql("""
        SELECT public_id FROM match.seat s JOIN match.match m ON m.number = s.match
        WHERE s.player = ? AND m.revision = ? LIMIT 1
        """)
                        .params(player, found.place().revision())
                        .query(String.class)
                        .optional());
        return new MatchApi.BoardPlace(
                board.name(), found.position(), board.valueOf(found.place()), match.orElse(null));
    }
}
