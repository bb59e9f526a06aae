package dev.rejoin.match.rating;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The marks of a level's score board and of its combo board. */
public record LevelMarks(BoardMarks score, BoardMarks combo) {
    public static final LevelMarks NONE = new LevelMarks(BoardMarks.NONE, BoardMarks.NONE);

    /** What {@link #read} needs of a query that has the table {@code mark}. */
    static final String COLUMNS = """
            mark.score AS score_mark, lower_scores, mark.combo AS combo_mark, lower_combos,
            (SELECT accounts FROM match.ledger WHERE id = 1) AS game_accounts""";

    static LevelMarks read(ResultSet row) throws SQLException {
        return new LevelMarks(read(row, "score_mark", "lower_scores"), read(row, "combo_mark", "lower_combos"));
    }

    /** What a player's best score and best combo on the level add to their rating. */
    public int pointsFor(long bestScore, long bestCombo) {
        return score.pointsFor(bestScore) + combo.pointsFor(bestCombo);
    }

    private static BoardMarks read(ResultSet row, String mark, String lowerMarks) throws SQLException {
        List<Long> candidates = new ArrayList<>(List.of(row.getLong(mark)));
        candidates.addAll(List.of((Long[]) row.getArray(lowerMarks).getArray()));
        return BoardMarks.of(candidates, row.getInt("game_accounts"));
    }
}
