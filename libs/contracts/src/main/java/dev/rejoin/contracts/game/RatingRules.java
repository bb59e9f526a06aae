package dev.rejoin.contracts.game;

import java.util.List;

/**
 * The {@code rating} section of a game file. What earns a rating is match-service's matter.
 *
 * @param maxScore a match with a higher score or combo is not ranked
 * @param modes the modes that are ranked; empty for all
 * @param ranks the names of the ranks, from rank 0
 * @param rankStarts the rating at which each rank begins
 * @param takesFrags whether the frags in servers' heartbeats are of use
 */
public record RatingRules(
        Scheme scheme,
        long maxScore,
        List<String> modes,
        List<String> ranks,
        List<Integer> rankStarts,
        int maxRating,
        boolean takesFrags) {
    public static final int MAX_FRAG_RATING = 1_000_000_000;

    /** Where the ratings of {@code glicko-2} begin: 1500, less twice the deviation of 350. */
    public static final int NEWCOMER_SKILL = 800;

    public static final int MAX_SKILL = 5000;

    /** The largest whole number that every JSON reader keeps exactly. */
    public static final long NO_CAP = (1L << 53) - 1;

    static final RatingRules UNRATED =
            new RatingRules(Scheme.NONE, NO_CAP, List.of(), List.of("Unranked"), List.of(0), 0, false);

    public enum Scheme {
        NONE,
        LEVEL_BESTS,
        FRAGS,
        GLICKO_2
    }
}
