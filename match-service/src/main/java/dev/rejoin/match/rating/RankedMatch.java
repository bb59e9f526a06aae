package dev.rejoin.match.rating;

import java.time.Instant;
import java.util.List;

/**
 * A match for a scheme to count.
 *
 * @param contenders those who stood against each other
 * @param counted those of them whose ratings it changes
 */
public record RankedMatch(long number, Instant finishedAt, List<Score> contenders, List<Score> counted) {}
