package dev.rejoin.match.rating;

/** What one player made in one match. */
public record Score(int profile, long score, long combo) {}
