package dev.rejoin.match.board;

import dev.rejoin.match.rating.BoardPeriod;
import dev.rejoin.match.rating.LevelBest;
import dev.rejoin.match.rating.PlayerStanding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The monthly boards of a game that have been asked for. Those of past months share a budget. */
final class MonthlyBoards {
    /** About 15 MB. */
    static final int PAST_ROWS = 200_000;
    /** What boards cost before they have any player, in rows. */
    private static final int OVERHEAD_ROWS = 20;

    /** The least recently used comes first. */
    private final Map<LevelBoards.Key, LevelBoards> held = new LinkedHashMap<>(16, 0.75f, true);

    /** Makes room by dropping the boards of past months that were used longest ago, but never the ones it returns. */
    LevelBoards get(LevelBoards.Key key, BoardPeriod thisMonth, Function<LevelBoards.Key, LevelBoards> load) {
        LevelBoards boards = held.get(key);
        if (boards == null) {
            boards = load.apply(key);
            // Anyone can ask for any month, so empty ones must not push out the others.
            if (boards.rowIndex().size() > 0) {
                held.put(key, boards);
                trim(key, thisMonth);
            }
        }
        return boards;
    }

    Set<BoardPeriod> months() {
        return held.keySet().stream().map(LevelBoards.Key::period).collect(Collectors.toSet());
    }

    /** Takes all the bests that some players have now in {@link #months}, in place of those they had. */
    void replace(List<PlayerStanding> players, List<LevelBest> bests) {
        Map<LevelBoards.Key, List<LevelBest>> byKey =
                bests.stream().collect(Collectors.groupingBy(best -> new LevelBoards.Key(best.period(), best.level())));
        held.forEach((key, boards) -> boards.replace(players, byKey.getOrDefault(key, List.of())));
    }

    private void trim(LevelBoards.Key keep, BoardPeriod thisMonth) {
        Map<LevelBoards.Key, Integer> past = new LinkedHashMap<>();
        held.forEach((key, boards) -> {
            if (!key.period().equals(thisMonth)) {
                past.put(key, OVERHEAD_ROWS + boards.rowIndex().size());
            }
        });
        long rows = past.values().stream().mapToLong(size -> size).sum();
        for (Map.Entry<LevelBoards.Key, Integer> oldest : past.entrySet()) {
            if (rows > PAST_ROWS && !oldest.getKey().equals(keep)) {
                held.remove(oldest.getKey());
                rows -= oldest.getValue();
            }
        }
    }
}
