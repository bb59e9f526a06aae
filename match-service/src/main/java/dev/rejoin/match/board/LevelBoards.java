package dev.rejoin.match.board;

import com.carrotsearch.hppc.IntHashSet;
import dev.rejoin.match.rating.Best;
import dev.rejoin.match.rating.Marks;
import dev.rejoin.match.rating.Period;
import dev.rejoin.match.rating.Standing;
import java.util.List;

/** The score board and the combo board of one level in one period. */
final class LevelBoards {
    private final Roster roster = new Roster();
    private final Ranking score = new Ranking(roster);
    private final Ranking combo = new Ranking(roster);

    record Key(Period period, int level) {}

    Ranking ranking(Board.Kind kind) {
        return kind == Board.Kind.COMBO ? combo : score;
    }

    Roster roster() {
        return roster;
    }

    void put(Best best) {
        score.put(best.player(), best.score(), best.scoreRevision());
        combo.put(best.player(), best.combo(), best.comboRevision());
    }

    /** Makes the boards agree with the database about some players: those without a best here leave them. */
    void replace(List<Standing> players, List<Best> bests) {
        IntHashSet staying = new IntHashSet(bests.size());
        bests.forEach(best -> staying.add(best.player()));
        for (Standing player : players) {
            if (!staying.contains(player.player())) {
                score.remove(player.player());
                combo.remove(player.player());
            }
        }
        bests.forEach(this::put);
    }

    int pointsAt(int row, Marks marks) {
        long best = score.valueAt(row);
        return best == Ranking.ABSENT ? 0 : marks.pointsFor(best, combo.valueAt(row));
    }
}
