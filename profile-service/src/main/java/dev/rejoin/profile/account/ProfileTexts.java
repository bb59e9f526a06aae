package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.sanction.MuteExemptPairs;
import dev.rejoin.platform.limit.Limits;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rules for the pairs that a player puts on a profile. */
final class ProfileTexts {
    /** The one pair that is shown as a name. */
    private static final String CLAN = "clan";

    private ProfileTexts() {}

    static Map<String, String> data(
            Map<String, String> current, @Nullable Map<String, @Nullable String> changes, Limits limits) {
        Map<String, String> data = new TreeMap<>(InputChecks.pairs("data", current, changes, limits.data()));
        data.computeIfPresent(
                CLAN,
                (key, clan) -> clan.isEmpty() || clan.equals(current.get(CLAN))
                        ? clan
                        : InputChecks.name("data.clan", clan, limits.of(Limit.DATA_VALUE_LENGTH)));
        return data;
    }

    /** Whether a change is one that a muted player may not make. */
    static boolean addsWords(Map<String, String> before, Map<String, String> after) {
        return after.entrySet().stream()
                .filter(pair -> !pair.getValue().equals(before.get(pair.getKey())))
                .anyMatch(pair -> !MuteExemptPairs.isKey(pair.getKey()) || !MuteExemptPairs.isValue(pair.getValue()));
    }
}
