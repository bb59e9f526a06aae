package dev.rejoin.match.rating;

/** A player's ranked matches and the rating that a scheme has stored, and the revision at which those or one of their bests last changed. */
public record PlayerStanding(int player, int matches, int storedRating, long revision) {}
