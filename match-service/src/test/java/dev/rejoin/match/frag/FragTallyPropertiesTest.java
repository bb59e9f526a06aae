package dev.rejoin.match.frag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.RatingRules;
import dev.rejoin.match.player.KnownPlayer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FragTallyPropertiesTest {
    private static final int MAX = RatingRules.MAX_FRAG_RATING;
    private static final KnownPlayer ANN = new KnownPlayer(1, 1, "Ann");
    private static final KnownPlayer BOB = new KnownPlayer(2, 2, "Bob");

    @Property(seed = "1", tries = 300)
    void aStrongerVictimNeverEarnsLessAndTwiceTheRatingEarnsMore(
            @ForAll @IntRange(max = 100_000) int own,
            @ForAll @IntRange(max = MAX) int one,
            @ForAll @IntRange(max = MAX) int other) {
        assertThat(first(own, Math.max(one, other)))
                .isGreaterThanOrEqualTo(first(own, Math.min(one, other)))
                .isBetween(0, 199);
        assertThat(first(own, own)).isEqualTo(100).isLessThan(first(own, 2 * own + 100));
    }

    @Property(seed = "2", tries = 100)
    void theSameVictimEarnsLessAndLessWhateverTheirProfile(
            @ForAll @IntRange(max = 50_000) int own, @ForAll @IntRange(max = 50_000) int other) {
        FragTally tally = new FragTally(Map.of(1, own, 2, other, 3, other), Map.of());
        List<Integer> earned = IntStream.range(0, 250)
                .mapToObj(n -> tally.add(ANN, new KnownPlayer(2 + n % 2, 2, "Bob")))
                .toList();

        assertThat(earned).isSortedAccordingTo(Comparator.reverseOrder()).endsWith(0);
        assertThat(earned.get(1)).isLessThan(earned.get(0));
    }

    @Property(seed = "3", tries = 200)
    void onlyTheKillerGainsAndNeverFromTheirOwnAccount(
            @ForAll @Size(max = 100) List<@IntRange(max = 35) Integer> frags,
            @ForAll @IntRange(min = MAX - 500, max = MAX) int top) {
        FragTally tally = new FragTally(Map.of(0, top, 1, 0, 2, top, 3, 0, 4, 0, 5, 0), Map.of());
        for (int frag : frags) {
            Map<Integer, Integer> expected = new HashMap<>(tally.ratings());
            int earned = add(tally, frag);
            expected.merge(frag / 6, earned, Integer::sum);

            assertThat(earned).isBetween(0, frag / 6 / 2 == frag % 6 / 2 ? 0 : 199);
            assertThat(tally.ratings())
                    .isEqualTo(expected)
                    .allSatisfy((player, rating) -> assertThat(rating).isBetween(0, MAX));
        }
    }

    @Property(seed = "4", tries = 200)
    void itDoesNotMatterHowFragsAreSplitIntoHeartbeats(
            @ForAll @Size(max = 100) List<@IntRange(max = 35) Integer> frags) {
        FragTally whole = new FragTally(Map.of(), Map.of());
        FragTally split = new FragTally(Map.of(), Map.of());
        for (int frag : frags) {
            split = new FragTally(split.ratings(), split.repeats());
            assertThat(add(split, frag)).isEqualTo(add(whole, frag));
        }
    }

    @Property(seed = "5", tries = 200)
    void repeatsHalveEachDayUntilTheyMayBeDeleted(
            @ForAll @IntRange(max = FragTally.MAX_REPEATS) int repeats, @ForAll @IntRange(max = 100) int days) {
        assertThat(FragTally.faded(repeats, days + 1L)).isEqualTo(FragTally.faded(repeats, days) / 2);
        assertThat(FragTally.faded(repeats, -days)).as("a clock that is behind").isEqualTo(repeats);
    }

    /** Six profiles, two to an account. */
    private static int add(FragTally tally, int frag) {
        return tally.add(new KnownPlayer(frag / 6, frag / 6 / 2, "K"), new KnownPlayer(frag % 6, frag % 6 / 2, "V"));
    }

    private static int first(int own, int other) {
        return new FragTally(Map.of(1, own, 2, other), Map.of()).add(ANN, BOB);
    }
}
