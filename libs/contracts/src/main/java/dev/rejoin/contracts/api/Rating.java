package dev.rejoin.contracts.api;

/** A player's rating, and the rank that it gives. */
public record Rating(int rating, int rank) {
    public static final Rating NONE = new Rating(0, 0);
}
