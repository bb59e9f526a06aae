package dev.rejoin.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the request for {@link Matches#report}, one player at a time. */
public final class MatchResult {

    final List<Map<String, Object>> scores = new ArrayList<>();

    public MatchResult score(int profile, long score) {
        scores.add(Map.of("profile", profile, "score", score));
        return this;
    }

    public MatchResult score(int profile, long score, long bestCombo) {
        scores.add(Map.of("profile", profile, "score", score, "combo", bestCombo));
        return this;
    }
}
