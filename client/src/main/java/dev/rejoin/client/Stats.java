package dev.rejoin.client;

import java.util.List;

/** A player's current rating, and their bests on every level of the game, with 0 for one never played. */
public record Stats(int rating, int rank, int matches, List<Best> levels) {

    public record Best(String name, String checksum, long score, long combo) {}
}
