package dev.rejoin.contracts.game;

import java.util.ArrayList;
import java.util.List;

/** The {@code ranks} of the scheme {@code frags}. */
final class FragRanks {
    private FragRanks() {}

    static RatingRules read(YamlValue.Fields rating, int maxRanks, int nameLength) {
        for (String key : List.of("maxScore", "modes")) {
            rating.optional(key).ifPresent(value -> {
                throw value.mistake("'" + key + "' belongs to the scheme level-bests, not to frags.");
            });
        }
        YamlValue ranks = rating.required("ranks");
        List<String> names = new ArrayList<>();
        List<Integer> starts = new ArrayList<>();
        for (YamlValue value : ranks.items("a rank", maxRanks)) {
            YamlValue.Fields rank = value.fields("name", "from");
            names.add(rank.required("name").name(nameLength));
            int from = (int) rank.required("from").number(0, RatingRules.MAX_FRAG_RATING);
            if (starts.isEmpty() && from != 0) {
                throw value.mistake("everyone starts in the first rank, so its 'from' must be 0.");
            }
            if (!starts.isEmpty() && from <= starts.get(starts.size() - 1)) {
                throw value.mistake("'from' must be higher than that of the rank before.");
            }
            starts.add(from);
        }
        if (names.isEmpty()) {
            throw ranks.mistake("the scheme frags needs at least one rank, such as {name: Private, from: 0}.");
        }
        return new RatingRules(
                RatingRules.Scheme.FRAGS, RatingRules.NO_CAP, List.of(), List.copyOf(names), List.copyOf(starts));
    }
}
