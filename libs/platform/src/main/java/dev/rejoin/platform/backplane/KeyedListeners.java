package dev.rejoin.platform.backplane;

import dev.rejoin.contracts.api.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Listeners by key. A key that nobody watches takes no memory. */
final class KeyedListeners<L> {
    private final Map<String, List<L>> byKey = new ConcurrentHashMap<>();

    Subscription add(String key, L listener) {
        byKey.merge(
                key,
                List.of(listener),
                (present, added) ->
                        Stream.concat(present.stream(), added.stream()).toList());
        return () -> byKey.computeIfPresent(key, (unused, present) -> {
            List<L> rest = new ArrayList<>(present);
            rest.remove(listener);
            return rest.isEmpty() ? null : rest;
        });
    }

    List<L> of(String key) {
        return byKey.getOrDefault(key, List.of());
    }

    List<L> all() {
        return byKey.values().stream().flatMap(List::stream).toList();
    }
}
