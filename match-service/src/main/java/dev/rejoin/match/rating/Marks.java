package dev.rejoin.match.rating;

import dev.rejoin.platform.game.RatingRules;
import java.util.List;

/** The score and the combo that earn a level's full points. */
public record Marks(long score, long combo) {
    public static final Marks NONE = new Marks(0, 0);

    private static final int LOWEST_POSITION = 10;
    private static final int PLAYERS_PER_POSITION = 10;

    /** How much of a board decides its mark. More players than this move it no further down. */
    static final int DECIDING_PLAYERS = (LOWEST_POSITION - 1) * PLAYERS_PER_POSITION;

    /** The mark of a board, given its values from the top: all of them, or at least {@link #DECIDING_PLAYERS}. */
    static long of(List<Long> board) {
        int position = Math.min(LOWEST_POSITION, 1 + board.size() / PLAYERS_PER_POSITION);
        return board.isEmpty() ? 0 : board.get(position - 1);
    }

    /** What a player's best score and best combo on the level add to their rating. */
    public int pointsFor(long bestScore, long bestCombo) {
        return points(bestScore, score) + points(bestCombo, combo);
    }

    private static int points(long best, long mark) {
        return mark == 0 ? 0 : (int) (RatingRules.POINTS_PER_BEST * Math.min(best, mark) / mark);
    }
}
