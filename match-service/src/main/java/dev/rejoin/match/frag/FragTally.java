package dev.rejoin.match.frag;

import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.player.KnownPlayer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;

/** The rule of the scheme {@code frags}, applied to one frag after another. docs/reference/ratings.md has the formula. */
final class FragTally {
    /** Far past the point at which a frag earns nothing, and low enough to fade within {@link #DAYS_TO_FADE}. */
    static final int MAX_REPEATS = 1000;

    static final int DAYS_TO_FADE = 10;

    private static final long MAX_WORTH = 200;
    /** Added to both ratings, so that a beginner's first few frags do not make them look twice as strong. */
    private static final long HEAD_START = 1000;

    private final Map<Integer, Integer> ratings;
    private final Map<Rivalry, Integer> repeats;

    /** The victim is an account, so that a change of profile does not make them fresh. */
    record Rivalry(int killer, long victimAccount) {}

    FragTally(Map<Integer, Integer> ratings, Map<Rivalry, Integer> repeats) {
        this.ratings = new HashMap<>(ratings);
        this.repeats = new HashMap<>(repeats);
    }

    /** Days are UTC, counted from 1970. */
    static long dayOf(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).toEpochDay();
    }

    /** What is left of a count of repeats after so many midnights. */
    static int faded(int repeats, long days) {
        return days >= DAYS_TO_FADE ? 0 : repeats >> Math.max(0, days);
    }

    /** Gives what the frag earned. */
    int add(KnownPlayer killer, KnownPlayer victim) {
        if (killer.accountId() == victim.accountId()) {
            return 0;
        }
        int own = ratings.getOrDefault(killer.id(), 0);
        long other = ratings.getOrDefault(victim.id(), 0);
        long worth = MAX_WORTH * (other + HEAD_START) / (own + other + 2 * HEAD_START);
        int nth = repeats.merge(
                new Rivalry(killer.id(), victim.accountId()), 1, (old, one) -> Math.min(MAX_REPEATS, old + one));
        int earned = (int) Math.min(worth / nth, RatingRules.MAX_FRAG_RATING - own);
        ratings.put(killer.id(), own + earned);
        return earned;
    }

    Map<Integer, Integer> ratings() {
        return Map.copyOf(ratings);
    }

    Map<Rivalry, Integer> repeats() {
        return Map.copyOf(repeats);
    }
}
