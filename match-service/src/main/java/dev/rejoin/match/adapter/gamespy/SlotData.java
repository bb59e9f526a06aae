package dev.rejoin.match.adapter.gamespy;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.stats.FromStats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A slot's data as the stats protocol sees it: pairs that can be picked and merged, inside a message. */
public final class SlotData {
    private SlotData() {}

    /** Those of the keys that it has, in the order asked for. No keys ask for all of it. */
    static String only(String data, List<String> keys) {
        if (keys.isEmpty()) {
            return data;
        }
        Map<String, String> all = pairsOf(data);
        Map<String, String> asked = new LinkedHashMap<>();
        keys.stream().filter(all::containsKey).forEach(key -> asked.put(key, requireNonNull(all.get(key))));
        return BackslashPairs.of(asked).text();
    }

    static String merged(String data, String changes) {
        Map<String, String> all = pairsOf(data);
        all.putAll(pairsOf(changes));
        return BackslashPairs.of(all).text();
    }

    /** Refuses data that no game could read back. */
    public static String requireSendable(String data) {
        if (!FromStats.Data.canCarry(data)) {
            throw Refusal.invalid("This data would end the message that carries it.");
        }
        return data;
    }

    /** Games send pairs as a C string. */
    private static Map<String, String> pairsOf(String text) {
        return BackslashPairs.parse(text.split("\0", 2)[0]).toMap();
    }
}
