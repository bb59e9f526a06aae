package dev.rejoin.match.board;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RankingPropertiesTest {
    private static final Comparator<Ranking.Place> ORDER = Comparator.comparingLong(Ranking.Place::value)
            .reversed()
            .thenComparingLong(Ranking.Place::revision)
            .thenComparingInt(Ranking.Place::player);

    /** Enough players to split blocks, and so few values that most places tie. */
    @Property(seed = "2300", tries = 25)
    void aRankingIsItsPlacesSorted(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4000) int players) {
        Random random = new Random(seed);
        PlayerRowIndex rowIndex = new PlayerRowIndex();
        Ranking ranking = new Ranking(rowIndex);
        Map<Integer, Ranking.Place> model = new HashMap<>();
        for (int round = 0; round < 4; round++) {
            int removalsInTen = round == 2 ? 10 : 2;
            for (int step = 0; step < 3 * players; step++) {
                Ranking.Place place = anyPlace(random, players);
                if (random.nextInt(10) < removalsInTen) {
                    ranking.remove(place.player());
                    model.remove(place.player());
                } else {
                    ranking.put(place.player(), place.value(), place.revision());
                    model.put(place.player(), place);
                }
            }
            if (round == 1) {
                int[] values = random.ints(rowIndex.size(), 0, 20).toArray();
                ranking.revalue(values);
                model.replaceAll(
                        (player, old) -> new Ranking.Place(values[rowIndex.rowOf(player)], old.revision(), player));
            }

            List<Ranking.Place> sorted = model.values().stream().sorted(ORDER).toList();
            assertThat(ranking.slice(0, players)).isEqualTo(sorted);
            for (int probe = 0; probe < 20; probe++) {
                Ranking.Place cursor = anyPlace(random, players);
                List<Ranking.Place> rest = sorted.stream()
                        .filter(place -> ORDER.compare(place, cursor) > 0)
                        .limit(600)
                        .toList();
                assertThat(ranking.slice(ranking.indexAfter(cursor), 600)).isEqualTo(rest);
                assertThat(ranking.has(cursor.player()) ? ranking.indexOf(cursor.player()) : -1)
                        .isEqualTo(sorted.indexOf(model.getOrDefault(cursor.player(), cursor)));
            }
        }
    }

    private static Ranking.Place anyPlace(Random random, int players) {
        return new Ranking.Place(random.nextInt(20), random.nextInt(3), 1 + random.nextInt(players));
    }
}
