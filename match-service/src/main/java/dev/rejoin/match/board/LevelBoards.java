package dev.rejoin.match.board;

import com.carrotsearch.hppc.IntHashSet;
import dev.rejoin.match.rating.BoardPeriod;
import dev.rejoin.match.rating.LevelBest;
import dev.rejoin.match.rating.LevelMarks;
import dev.rejoin.match.rating.PlayerStanding;
import java.util.List;

/** The score board and the combo board of one level in one period. */
final class LevelBoards {
    private final PlayerRowIndex rowIndex = new PlayerRowIndex();
    private final Ranking score = new Ranking(rowIndex);
    private final Ranking combo = new Ranking(rowIndex);

    record Key(BoardPeriod period, int level) {}

    Ranking ranking(BoardId.Kind kind) {
        return kind == BoardId.Kind.COMBO ? combo : score;
    }

    PlayerRowIndex rowIndex() {
        return rowIndex;
    }

    void put(LevelBest best) {
        score.put(best.player(), best.score(), best.scoreRevision());
        combo.put(best.player(), best.combo(), best.comboRevision());
    }

    /** Makes the boards agree with the database about some players: those without a best here leave them. */
    void replace(List<PlayerStanding> players, List<LevelBest> bests) {
        IntHashSet staying = new IntHashSet(bests.size());
        bests.forEach(best -> staying.add(best.player()));
        for (PlayerStanding player : players) {
            if (!staying.contains(player.player())) {
                score.remove(player.player());
                combo.remove(player.player());
            }
        }
        bests.forEach(this::put);
    }

    int pointsAt(int row, LevelMarks marks) {
        long best = score.valueAt(row);
        return best == Ranking.ABSENT ? 0 : marks.pointsFor(best, combo.valueAt(row));
    }
}
