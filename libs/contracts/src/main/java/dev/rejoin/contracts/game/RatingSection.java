package dev.rejoin.contracts.game;

import static dev.rejoin.contracts.game.GameFileReader.MAX_ITEMS;
import static dev.rejoin.contracts.game.GameFileReader.NAME_LENGTH;
import static dev.rejoin.contracts.game.RatingRules.MAX_FRAG_RATING;
import static dev.rejoin.contracts.game.RatingRules.MAX_SKILL;
import static dev.rejoin.contracts.game.RatingRules.NEWCOMER_SKILL;
import static dev.rejoin.contracts.game.RatingRules.NO_CAP;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the {@code rating} section of a game file, and fills in the range and the ranks that its scheme implies. */
final class RatingSection {

    private static final Pattern SCHEME = Pattern.compile("(?i)level-bests|frags|glicko-?2");

    // The range of level-bests.
    private static final int BASE_RANGE = 500;
    private static final int RANGE_PER_LEVEL = 200;

    /** Where the top rank of glicko-2 begins, unless the file says. */
    private static final int TOP_SKILL = 2000;

    private RatingSection() {}

    static RatingRules read(YamlValue value, int levels) {
        YamlValue.Fields rating = value.fields("scheme", "maxScore", "modes", "ranks");
        String scheme = rating.required("scheme").matching(SCHEME, "level-bests, glicko-2 or frags");
        return switch (scheme.toLowerCase(Locale.ROOT)) {
            case "frags" -> frags(rating);
            case "level-bests" -> levelBests(rating, levels);
            default ->
                ofMatches(
                        RatingRules.Scheme.GLICKO_2,
                        rating,
                        RankList.read(rating, NEWCOMER_SKILL, TOP_SKILL, MAX_SKILL),
                        MAX_SKILL);
        };
    }

    private static RatingRules levelBests(YamlValue.Fields rating, int levels) {
        if (levels == 0) {
            throw rating.required("scheme").mistake("the scheme level-bests needs at least one entry under 'levels'.");
        }
        int maxRating = BASE_RANGE + RANGE_PER_LEVEL * levels;
        return ofMatches(
                RatingRules.Scheme.LEVEL_BESTS, rating, RankList.read(rating, 0, maxRating, maxRating), maxRating);
    }

    private static RatingRules ofMatches(
            RatingRules.Scheme scheme, YamlValue.Fields rating, RankList ranks, int maxRating) {
        return new RatingRules(
                scheme,
                rating.number("maxScore", 1, NO_CAP).orElse(NO_CAP),
                rating.list("modes", "a mode", MAX_ITEMS).stream()
                        .map(mode -> mode.name(NAME_LENGTH))
                        .toList(),
                ranks.names(),
                ranks.starts(),
                maxRating,
                false);
    }

    private static RatingRules frags(YamlValue.Fields rating) {
        for (String key : List.of("maxScore", "modes")) {
            rating.optional(key).ifPresent(value -> {
                throw value.mistake("'" + key + "' belongs to the scheme level-bests or glicko-2, not to frags.");
            });
        }
        RankList ranks = RankList.withStarts(rating.required("ranks"), MAX_FRAG_RATING);
        return new RatingRules(
                RatingRules.Scheme.FRAGS, NO_CAP, List.of(), ranks.names(), ranks.starts(), MAX_FRAG_RATING, true);
    }
}
