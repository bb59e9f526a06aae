package dev.rejoin.match.snapshot;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.StatsRules.SnapshotKeys;
import dev.rejoin.match.rating.LevelParser;
import dev.rejoin.match.rating.Score;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as a game file's mapping reads it.
 *
 * @param answers every listed profile's answer to the challenge, in the host's order; empty where there is none
 */
record ParsedSnapshot(
        int level, @Nullable String mode, boolean cheats, Map<Integer, String> answers, List<Score> scores) {
    /** Refuses a snapshot that does not fit the mapping. Players without a profile are left out. */
    static ParsedSnapshot of(SnapshotKeys keys, List<Map.Entry<String, String>> pairs, int maxPlayers) {
        Values values = new Values(pairs.stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        LinkedHashMap::new,
                        Collectors.mapping(Map.Entry::getValue, Collectors.toSet()))));
        Pattern profileKey = Pattern.compile(Pattern.quote(keys.profile()) + "(_[0-9]+)");
        Map<Integer, String> answers = new LinkedHashMap<>();
        Map<Integer, Score> scores = new LinkedHashMap<>();
        for (String key : values.byKey().keySet()) {
            Matcher player = profileKey.matcher(key);
            long id = player.matches() ? values.number(key).orElse(0L) : 0;
            if (id > 0 && id <= Integer.MAX_VALUE) {
                int profile = (int) id;
                String suffix = player.group(1);
                // Someone who leaves and comes back is listed twice.
                answers.merge(
                        profile,
                        values.text(keys.auth() + suffix).orElse(""),
                        (first, second) -> second.isEmpty() ? first : second);
                long combo = values.number(keys.combo() == null ? null : keys.combo() + suffix)
                        .orElse(0L);
                values.number(keys.score() + suffix)
                        .ifPresent(
                                score -> scores.merge(profile, new Score(profile, score, combo), ParsedSnapshot::best));
            }
        }
        InputChecks.list("players", List.copyOf(answers.keySet()), 0, maxPlayers);
        return new ParsedSnapshot(
                LevelParser.checksumOf(InputChecks.required(
                        keys.level(), values.text(keys.level()).orElse(null))),
                values.text(keys.mode()).orElse(null),
                !values.text(keys.cheats()).orElse("0").equals("0"),
                answers,
                List.copyOf(scores.values()));
    }

    private static Score best(Score one, Score other) {
        return new Score(one.profile(), Math.max(one.score(), other.score()), Math.max(one.combo(), other.combo()));
    }

    private record Values(Map<String, Set<String>> byKey) {
        /** Snapshots have no escapes, so a second value may come from a player's name. Neither can be believed. */
        Optional<String> text(@Nullable String key) {
            if (key == null) {
                return Optional.empty();
            }
            Set<String> found = byKey.getOrDefault(key, Set.of());
            if (found.size() > 1) {
                throw Refusal.invalid(InputChecks.quote(key) + " has several values.");
            }
            return found.stream().filter(value -> !value.isEmpty()).findFirst();
        }

        Optional<Long> number(@Nullable String key) {
            return text(key).map(value -> {
                if (!value.matches("-?[0-9]{1,18}")) {
                    throw Refusal.invalid("%s must be a whole number, not %s."
                            .formatted(InputChecks.quote(requireNonNull(key)), InputChecks.quote(value)));
                }
                return Long.parseLong(value);
            });
        }
    }
}
