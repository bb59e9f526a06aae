package dev.rejoin.client;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of a request under construction. A null value is sent as null, which in a PATCH means "remove". */
final class RequestBody {

    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
    private final Map<String, Map<String, @Nullable String>> pairs = new LinkedHashMap<>();

    void put(String name, @Nullable Object value) {
        values.put(name, value);
    }

    /** Sets one of the string pairs in the field {@code name}. */
    void putPair(String name, String key, @Nullable String value) {
        pairs.computeIfAbsent(name, unused -> new LinkedHashMap<>()).put(key, value);
    }

    /** Takes on a PATCH's changes as Rejoin does. What they remove is forgotten, so no null is kept. */
    void apply(RequestBody changes) {
        changes.values.forEach((name, value) -> values.compute(name, (key, old) -> value));
        changes.pairs.forEach((name, changed) -> {
            Map<String, @Nullable String> kept = pairs.computeIfAbsent(name, unused -> new LinkedHashMap<>());
            changed.forEach((key, value) -> kept.compute(key, (same, old) -> value));
        });
    }

    /** Makes one PATCH of this and a later one. */
    void merge(RequestBody later) {
        values.putAll(later.values);
        later.pairs.forEach((name, changed) -> changed.forEach((key, value) -> putPair(name, key, value)));
    }

    Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(values);
        all.putAll(pairs);
        return all;
    }
}
