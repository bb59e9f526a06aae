package dev.rejoin.lobby.filter;

import static dev.rejoin.fuzz.Checks.matchesWildcards;
import static dev.rejoin.fuzz.Checks.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The filter language, read and evaluated. */
final class FilterFuzz {
    private static final int MAX_LENGTH = Limit.FILTER_LENGTH.byDefault();

    private FilterFuzz() {}

    static List<Target> targets() {
        return List.of(
                // One with a mistake may be read in 65 ways, and Jazzer allocates at each comparison of tokens.

                Target.ofText(
                                "filter",
                                FilterFuzz::filter,
                                "a + 1 >= b * -2.5 / c and not (map like 'd_%' or [x y] is not null)" + Sample.GAP + "7"
                                        + Sample.GAP + "dm4",
                                "a == \"x\"\"\" || !b && c <> true",
                                "hostname like 'rockin' ramp' and (mode = 'it's')",
                                "(".repeat(31) + "-a" + ")".repeat(31))
                        .allocating(1 << 20),
                Target.ofText(
                                "game-filter",
                                FilterFuzz::gameFilter,
                                "(groupid=1) AND (~)",
                                "a > 0b like '%it's%'c != maxplayersd = null and (e & 4f or #")
                        .allocating(8 << 20),
                Target.ofText(
                        "like",
                        FilterFuzz::like,
                        "%r_mp%" + Sample.GAP + "The RAMP",
                        "%a_".repeat(40) + Sample.GAP + "aß".repeat(45)));
    }

    /** The parts after the filter are the values that its keys get. */
    private static boolean filter(Sample sample) throws Exception {
        List<Sample> parts = sample.parts();
        String text = parts.get(0).utf8();
        Optional<ServerFilter> filter = unlessRefused(Refusal.class, () -> ServerFilter.parse(text, MAX_LENGTH));
        if (filter.isEmpty()) {
            return false;
        }
        List<String> asked = new ArrayList<>();
        ServerFilter.Row row = key -> {
            asked.add(key);
            int index = Math.floorMod(key.hashCode(), parts.size());
            return index == 0 ? null : parts.get(index).utf8();
        };
        boolean matches = filter.get().matches(row);
        assertThat(asked.size()).as("look-ups").isLessThanOrEqualTo((text.length() + 1) / 2);

        // A quote may be read another way in a longer text.
        if (!text.isBlank() && !text.contains("'") && !text.contains("\"")) {
            unlessRefused(Refusal.class, () -> ServerFilter.parse("not (" + text + ")", MAX_LENGTH))
                    .ifPresent(opposite ->
                            assertThat(matches && opposite.matches(row)).isFalse());
            assertThat(ServerFilter.parse(text + " or " + text, Integer.MAX_VALUE)
                            .matches(row))
                    .isEqualTo(matches);
        }
        return true;
    }

    /** Whatever a game sends within the limit gives a filter. */
    private static boolean gameFilter(Sample sample) {
        String text = sample.utf8();
        if (text.length() > MAX_LENGTH) {
            return false;
        }
        ServerFilter filter = ServerFilter.parseFromGame(text, MAX_LENGTH);
        assertThat(filter.matches(key -> null)).isEqualTo(filter.matches(key -> ""));
        return true;
    }

    private static boolean like(Sample sample) {
        String pattern = sample.part(0).utf8();
        String text = sample.part(1).utf8();
        if (pattern.length() > MAX_LENGTH) {
            return false;
        }
        boolean matches = ServerFilter.parse("a like '" + pattern.replace("'", "''") + "'", Integer.MAX_VALUE)
                .matches(key -> text);
        assertThat(matches).isEqualTo(matchesWildcards(folded(pattern), folded(text), '%', '_'));
        return true;
    }

    private static int[] folded(String text) {
        return text.codePoints()
                .map(Character::toUpperCase)
                .map(Character::toLowerCase)
                .toArray();
    }
}
