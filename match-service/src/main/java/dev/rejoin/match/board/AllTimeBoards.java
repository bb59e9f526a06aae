package dev.rejoin.match.board;

import com.carrotsearch.hppc.IntArrayList;
import dev.rejoin.match.rating.Best;
import dev.rejoin.match.rating.Marks;
import dev.rejoin.match.rating.Scale;
import dev.rejoin.match.rating.Standing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A game's all-time boards, and the rating board that follows from them. A player who changes is rated at once. A new
 * scale changes everyone, and the others keep their old ratings on the board until {@link #rerate}.
 */
final class AllTimeBoards {
    private final Map<Integer, LevelBoards> levels = new HashMap<>();
    private final Roster roster = new Roster();
    /** By row of the roster. */
    private final IntArrayList matches = new IntArrayList();

    private final Ranking ratings = new Ranking(roster);
    private final Ranking fragRatings = new Ranking(roster);
    private Scale scale = Scale.UNRATED;
    private boolean trailing;

    Ranking ranking(Board board) {
        if (board.kind() != Board.Kind.RATING) {
            return boardsOf(board.level()).ranking(board.kind());
        }
        return scale.rates() ? ratings : new Ranking(roster);
    }

    /** The rating board of the scheme {@code frags}, which needs no scale and never trails. */
    Ranking fragRatings() {
        return fragRatings;
    }

    int players() {
        return roster.size();
    }

    /** Whether the rating board holds ratings of an earlier scale. */
    boolean isTrailing() {
        return trailing;
    }

    void setScale(Scale newScale) {
        trailing |= !newScale.equals(scale) && players() > 0;
        scale = newScale;
    }

    /** Takes all the all-time bests that some players have now, in place of those they had. */
    void replace(List<Standing> players, List<Best> bests) {
        Map<Integer, List<Best>> byLevel = bests.stream().collect(Collectors.groupingBy(Best::level));
        byLevel.keySet().forEach(this::boardsOf);
        levels.forEach((level, boards) -> boards.replace(players, byLevel.getOrDefault(level, List.of())));
        for (Standing player : players) {
            int row = roster.enrol(player.player());
            matches.resize(roster.size());
            matches.set(row, player.matches());
            if (player.fragRating() == 0) {
                fragRatings.remove(player.player());
            } else {
                fragRatings.put(player.player(), player.fragRating(), 0);
            }
            if (player.matches() == 0) {
                ratings.remove(player.player());
            } else {
                ratings.put(player.player(), ratingOf(player.player()), 0);
            }
        }
    }

    /** By the present scale, even while the rating board trails. */
    int ratingOf(int player) {
        int row = roster.rowOf(player);
        int rating = row == Roster.NO_ROW ? 0 : scale.pointsForPlaying(matches.get(row));
        for (Map.Entry<Integer, LevelBoards> level : levels.entrySet()) {
            LevelBoards boards = level.getValue();
            rating += boards.pointsAt(boards.roster().rowOf(player), scale.marksOf(level.getKey()));
        }
        return rating;
    }

    /** Rates everyone by the present scale. It goes level by level, which reads each array from end to end. */
    void rerate() {
        int[] points = new int[roster.size()];
        Arrays.setAll(points, row -> scale.pointsForPlaying(matches.get(row)));
        levels.forEach((level, boards) -> {
            Marks marks = scale.marksOf(level);
            for (int row = 0; row < boards.roster().size(); row++) {
                points[roster.rowOf(boards.roster().playerAt(row))] += boards.pointsAt(row, marks);
            }
        });
        ratings.revalue(points);
        trailing = false;
    }

    private LevelBoards boardsOf(int level) {
        return levels.computeIfAbsent(level, unused -> new LevelBoards());
    }
}
