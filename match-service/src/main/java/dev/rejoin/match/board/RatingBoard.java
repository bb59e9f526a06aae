package dev.rejoin.match.board;

import com.carrotsearch.hppc.IntArrayList;
import dev.rejoin.match.rating.BoardMarks;
import dev.rejoin.match.rating.PlayerStanding;
import dev.rejoin.match.rating.RatingScale;
import java.util.Arrays;
import java.util.List;

/**
 * A game's players by rating. A player who changes is rated at once. A new scale changes everyone, and the others keep
 * their old ratings on the board until {@link #rerate}.
 */
final class RatingBoard {

    private final PlayerRowIndex rowIndex = new PlayerRowIndex();

    /** By row. */
    private final IntArrayList matches = new IntArrayList();

    private final Ranking ratings = new Ranking(rowIndex);
    private final boolean stored;
    private RatingScale scale = RatingScale.UNRATED;
    private List<MarkedRanking> sources = List.of();
    private boolean stale;

    /** All-time bests, and the marks by which they earn points. */
    record MarkedRanking(Ranking bests, BoardMarks marks) {
        int pointsAt(int row) {
            long best = bests.valueAt(row);
            return best == Ranking.ABSENT ? 0 : marks.pointsFor(best);
        }
    }

    /** @param stored whether the scheme stores its ratings. The board then gets no scale, and is never stale. */
    RatingBoard(boolean stored) {
        this.stored = stored;
    }

    Ranking ranking() {
        return stored || scale.rates() ? ratings : new Ranking(rowIndex);
    }

    int players() {
        return rowIndex.size();
    }

    /** Whether the rating board holds ratings of an earlier scale. */
    boolean isStale() {
        return stale;
    }

    RatingScale scale() {
        return scale;
    }

    void setScale(RatingScale newScale, List<MarkedRanking> itsSources) {
        stale = players() > 0;
        scale = newScale;
        sources = itsSources;
    }

    /** Rates some players again. The rankings of the bests must have their changes already. */
    void replace(List<PlayerStanding> players) {
        for (PlayerStanding player : players) {
            int row = rowIndex.addIfAbsent(player.player());
            matches.resize(rowIndex.size());
            matches.set(row, player.matches());
            if (stored ? player.storedRating() == 0 : player.matches() == 0) {
                ratings.remove(player.player());
            } else {
                ratings.put(player.player(), stored ? player.storedRating() : ratingOf(player.player()), 0);
            }
        }
    }

    /** By the present scale, even while the rating board is stale. */
    int ratingOf(int player) {
        int row = rowIndex.rowOf(player);
        int rating = row == PlayerRowIndex.NO_ROW ? 0 : scale.pointsForPlaying(matches.get(row));
        for (MarkedRanking source : sources) {
            rating += source.pointsAt(source.bests().rowIndex().rowOf(player));
        }
        return rating;
    }

    /** Rates everyone by the present scale. It goes ranking by ranking, which reads each array from end to end. */
    void rerate() {
        int[] points = new int[rowIndex.size()];
        Arrays.setAll(points, row -> scale.pointsForPlaying(matches.get(row)));
        for (MarkedRanking source : sources) {
            PlayerRowIndex there = source.bests().rowIndex();
            for (int row = 0; row < there.size(); row++) {
                int here = rowIndex.rowOf(there.playerAt(row));
                if (here != PlayerRowIndex.NO_ROW) {
                    points[here] += source.pointsAt(row);
                }
            }
        }
        ratings.revalue(points);
        stale = false;
    }
}
