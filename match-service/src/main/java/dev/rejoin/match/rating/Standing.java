package dev.rejoin.match.rating;

/** How many ranked matches count for a player, and the revision at which that or one of their bests last changed. */
public record Standing(int player, int matches, long revision) {}
