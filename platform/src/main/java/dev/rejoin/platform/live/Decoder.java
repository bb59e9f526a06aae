package dev.rejoin.platform.live;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rejoin.platform.api.Json;

/** Reads a table's records. It remembers the long ones, such as a full room, which are read far more often than written. */
final class Decoder<T> {
    private static final int LONG = 1024;
    private static final int MAX_CHARACTERS = 4 << 20;

    private final Class<T> type;
    private final Cache<String, Decoded<T>> remembered = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_CHARACTERS)
            .<String, Decoded<T>>weigher((key, decoded) -> decoded.json().length())
            .build();

    private record Decoded<T>(String json, T value) {}

    Decoder(Class<T> type) {
        this.type = type;
    }

    T read(String game, String key, String json) {
        if (json.length() < LONG) {
            return Json.read(json, type);
        }
        String place = game + "/" + key;
        Decoded<T> last = remembered.getIfPresent(place);
        if (last == null || !last.json().equals(json)) {
            last = new Decoded<>(json, Json.read(json, type));
            remembered.put(place, last);
        }
        return last.value();
    }
}
