package dev.rejoin.match.rating;

import java.sql.ResultSet;
import java.sql.SQLException;

/** A player's best score and best combo on a level in a period, each with the revision of the result that set it. */
public record LevelBest(
        int player, BoardPeriod period, int level, long score, long scoreRevision, long combo, long comboRevision) {
    static LevelBest read(ResultSet row) throws SQLException {
        return new LevelBest(
                row.getInt("player"),
                new BoardPeriod(row.getInt("period")),
                row.getInt("level"),
                row.getLong("score"),
                row.getLong("score_revision"),
                row.getLong("combo"),
                row.getLong("combo_revision"));
    }
}
