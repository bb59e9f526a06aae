package dev.rejoin.contracts.game;

import static dev.rejoin.contracts.game.GameFileReader.MAX_ITEMS;
import static dev.rejoin.contracts.game.GameFileReader.NAME_LENGTH;
import static dev.rejoin.contracts.game.RatingRules.MAX_FRAG_RATING;
import static dev.rejoin.contracts.game.RatingRules.NO_CAP;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the {@code rating} section of a game file, and fills in the range and the ranks that its scheme implies. */
final class RatingSection {
    private static final Pattern SCHEME = Pattern.compile("(?i)level-bests|frags");

    // The range of level-bests, which its ranks divide evenly.
    private static final int BASE_RANGE = 500;
    private static final int RANGE_PER_LEVEL = 200;
    private static final int TOP_RANK = 10;

    private RatingSection() {}

    static RatingRules read(YamlValue value, int levels) {
        YamlValue.Fields rating = value.fields("scheme", "maxScore", "modes", "ranks");
        String scheme = rating.required("scheme").matching(SCHEME, "level-bests or frags");
        return scheme.equalsIgnoreCase("frags") ? frags(rating) : levelBests(rating, levels);
    }

    private static RatingRules levelBests(YamlValue.Fields rating, int levels) {
        if (levels == 0) {
            throw rating.required("scheme").mistake("the scheme level-bests needs at least one entry under 'levels'.");
        }
        int maxRating = BASE_RANGE + RANGE_PER_LEVEL * levels;
        List<Integer> ranks = IntStream.rangeClosed(0, TOP_RANK).boxed().toList();
        return new RatingRules(
                RatingRules.Scheme.LEVEL_BESTS,
                rating.optional("maxScore").map(cap -> cap.number(1, NO_CAP)).orElse(NO_CAP),
                names(rating.list("modes", "a mode", MAX_ITEMS)),
                rating.optional("ranks")
                        .map(RatingSection::rankNames)
                        .orElse(ranks.stream().map(rank -> "Rank " + rank).toList()),
                ranks.stream().map(rank -> rank * maxRating / TOP_RANK).toList(),
                maxRating,
                false);
    }

    private static List<String> rankNames(YamlValue value) {
        List<String> ranks = names(value.items("a rank", MAX_ITEMS));
        if (ranks.size() != TOP_RANK + 1) {
            throw value.mistake("level-bests has ranks 0 to 10, so 'ranks' needs 11 names, not " + ranks.size() + ".");
        }
        return ranks;
    }

    private static RatingRules frags(YamlValue.Fields rating) {
        for (String key : List.of("maxScore", "modes")) {
            rating.optional(key).ifPresent(value -> {
                throw value.mistake("'" + key + "' belongs to the scheme level-bests, not to frags.");
            });
        }
        YamlValue ranks = rating.required("ranks");
        List<String> names = new ArrayList<>();
        List<Integer> starts = new ArrayList<>();
        for (YamlValue value : ranks.items("a rank", MAX_ITEMS)) {
            YamlValue.Fields rank = value.fields("name", "from");
            names.add(rank.required("name").name(NAME_LENGTH));
            int from = (int) rank.required("from").number(0, MAX_FRAG_RATING);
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
                RatingRules.Scheme.FRAGS,
                NO_CAP,
                List.of(),
                List.copyOf(names),
                List.copyOf(starts),
                MAX_FRAG_RATING,
                true);
    }

    private static List<String> names(List<YamlValue> values) {
        return values.stream().map(value -> value.name(NAME_LENGTH)).toList();
    }
}
