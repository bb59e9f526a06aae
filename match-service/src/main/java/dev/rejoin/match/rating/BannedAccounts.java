package dev.rejoin.match.rating;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlArrays;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The accounts that boards and marks leave out. They are stored, so that every replica shows the same at each revision. */
@Component
class BannedAccounts {
    private final GameDatabase database;
    private final JdbcClient sql;
    private final RevisionCounter revisionCounter;
    private final MarksWriter marks;

    BannedAccounts(GameDatabase database, JdbcClient sql, RevisionCounter revisionCounter, MarksWriter marks) {
        this.database = database;
        this.sql = sql;
        this.revisionCounter = revisionCounter;
        this.marks = marks;
    }

    /** Their bests stay, so an account that leaves the set is back where it stood. */
    void replace(Game game, Set<Long> accounts) {
        // Bans may outlast a removed database on the backplane, and must not bring it back.
        if (!database.exists(game)) {
            return;
        }
        if (accounts.equals(database.read(
                game,
                () -> sql.sql("SELECT account_id FROM match.banned_account")
                        .query(Long.class)
                        .set()))) {
            return;
        }
        database.change(game, () -> {
            long revision = revisionCounter.advance(game);
            // A new revision of their standings is how the boards of every replica learn of it.
            sql.sql("""
                    WITH lifted AS (
                        DELETE FROM match.banned_account WHERE account_id <> ALL (:accounts) RETURNING account_id),
                    imposed AS (
                        INSERT INTO match.banned_account SELECT unnest(:accounts) ON CONFLICT DO NOTHING RETURNING account_id),
                    changed AS (
                        UPDATE match.standing SET revision = :revision WHERE player = ANY (ARRAY(
                            SELECT id FROM match.player WHERE account_id = ANY (ARRAY(TABLE lifted UNION TABLE imposed))))
                        RETURNING player)
                    SELECT DISTINCT level FROM match.board_entry WHERE player = ANY (ARRAY(TABLE changed)) AND period = 0 AND board = :board
                    """)
                    .param("accounts", SqlArrays.longs(accounts))
                    .param("revision", revision)
                    .param("board", BestsReader.SCORE_BOARD)
                    .query(Integer.class)
                    .set()
                    .forEach(marks::update);
        });
    }
}
