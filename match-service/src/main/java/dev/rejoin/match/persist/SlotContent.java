package dev.rejoin.match.persist;

import static java.util.Objects.requireNonNull;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a slot holds.
 *
 * @param data bytes, as Latin-1
 * @param modified seconds from 1970, or 0 if the slot is empty
 */
public record SlotContent(String data, long modified) {
    static final SlotContent NONE = new SlotContent("", 0);

    /** Those of the keys that it has, in the order asked for. */
    SlotContent only(List<String> keys) {
        if (keys.isEmpty()) {
            return this;
        }
        Map<String, String> all = pairsOf(data);
        Map<String, String> asked = new LinkedHashMap<>();
        keys.stream().filter(all::containsKey).forEach(key -> asked.put(key, requireNonNull(all.get(key))));
        return new SlotContent(BackslashPairs.of(asked).text(), modified);
    }

    String mergedWith(String changes) {
        Map<String, String> all = pairsOf(data);
        all.putAll(pairsOf(changes));
        return BackslashPairs.of(all).text();
    }

    /** Games send pairs as a C string. */
    private static Map<String, String> pairsOf(String text) {
        return BackslashPairs.parse(text.split("\0", 2)[0]).toMap();
    }
}
