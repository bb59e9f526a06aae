package dev.rejoin.match.rating;

import java.util.List;

/** A player's rating, and their bests on each of the game's levels. */
public record StatsView(int rating, int rank, int matches, List<LevelStats> levels) {
    public record LevelStats(String name, String checksum, long score, long combo) {}
}
