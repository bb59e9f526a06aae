package dev.rejoin.match.rating;

import java.util.List;
import java.util.Map;

/** Some players' ranked matches and all-time bests, with the marks of those levels at the same moment. */
public record AllTimeBests(
        Map<Integer, Integer> matches, Map<Integer, List<LevelBest>> byPlayer, Map<Integer, LevelMarks> marks) {
    int matchesOf(int player) {
        return matches.getOrDefault(player, 0);
    }

    List<LevelBest> of(int player) {
        return byPlayer.getOrDefault(player, List.of());
    }
}
