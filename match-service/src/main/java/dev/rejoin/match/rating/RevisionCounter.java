package dev.rejoin.match.rating;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.db.GameDatabase;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Numbers a game's results and erasures. A sequence would not do: its numbers commit out of order, so a reader who has
 * seen 8 could miss 7. Here each write holds the counter's lock until it commits, which also lets it see every
 * earlier write's bests and marks.
 */
@Component
public class RevisionCounter {
    private final GameDatabase database;
    private final JdbcClient sql;
    private final List<Consumer<Game>> listeners = new CopyOnWriteArrayList<>();

    RevisionCounter(GameDatabase database, JdbcClient sql) {
        this.database = database;
        this.sql = sql;
    }

    /** Inside a write: waits for its turn, and gives its revision. */
    public long advance(Game game) {
        database.afterPossibleCommit(() -> listeners.forEach(listener -> listener.accept(game)));
        return sql.sql("UPDATE match.ledger SET revision = revision + 1 WHERE id = 1 RETURNING revision")
                .query(Long.class)
                .single();
    }

    /** The last revision that is committed. All before it are too. */
    public long head(Game game) {
        return database.read(
                game,
                () -> sql.sql("SELECT revision FROM match.ledger WHERE id = 1")
                        .query(Long.class)
                        .single());
    }

    /** Tells of this replica's own commits. The listener must not block. */
    public void watch(Consumer<Game> listener) {
        listeners.add(listener);
    }
}
