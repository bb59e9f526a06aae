package dev.rejoin.match.rating;

import dev.rejoin.contracts.api.Json;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/**
 * What one player made in one match.
 *
 * @param team null for one who played alone
 * @param place of their side, from 1; null where the host gave none, until the result has been checked
 */
public record Score(
        int profile,
        long score,
        long combo,
        @Nullable String team,
        @Nullable Integer place,
        Map<String, Long> stats) {

    private static final TypeReference<Map<String, Long>> STATS = new TypeReference<>() {};

    public Score {
        // A snapshot that an earlier release has held has none.
        stats = stats == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(stats));
    }

    public Score(int profile, long score, long combo) {
        this(profile, score, combo, null, null, Map.of());
    }

    public Score on(@Nullable String newTeam, @Nullable Integer newPlace) {
        return new Score(profile, score, combo, newTeam, newPlace, stats);
    }

    public Score with(Map<String, Long> newStats) {
        return new Score(profile, score, combo, team, place, newStats);
    }

    /** Reads the column that they are stored in. */
    public static Map<String, Long> statsOf(@Nullable String json) {
        return json == null ? Map.of() : Json.mapper().readValue(json, STATS);
    }

    public @Nullable Long stat(String name) {
        return switch (name) {
            case "score" -> Long.valueOf(score);
            case "combo" -> Long.valueOf(combo);
            default -> stats.get(name);
        };
    }

    /** Equal for teammates, and for nobody else. */
    public String side() {
        return team == null ? "player " + profile : "team " + team;
    }
}
