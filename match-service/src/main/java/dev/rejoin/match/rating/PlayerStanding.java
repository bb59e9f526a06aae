package dev.rejoin.match.rating;

/** A player's ranked matches and rating by frags, and the revision at which those or one of their bests last changed. */
public record PlayerStanding(int player, int matches, int fragRating, long revision) {}
