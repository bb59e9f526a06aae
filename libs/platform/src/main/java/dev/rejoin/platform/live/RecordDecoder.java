package dev.rejoin.platform.live;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.platform.backplane.JsonDocument;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;

/** Reads a table's records. It remembers what it has read, as most are read far more often than written. */
final class RecordDecoder<T> {
    private static final int LONG = 1024;
    private static final int MAX_CHARACTERS = 4 << 20;
    private static final int SHORT_SLOTS = 4096;

    private final Class<T> type;
    private final ObjectReader reader;

    /** Short ones, such as sessions, by their hash. A real cache would cost as much as reading them again. */
    private final AtomicReferenceArray<@Nullable Decoded<T>> recent = new AtomicReferenceArray<>(SHORT_SLOTS);

    /** Long ones, such as a full room. */
    private final Cache<String, Decoded<T>> remembered = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_CHARACTERS)
            .<String, Decoded<T>>weigher((key, decoded) -> decoded.json().length())
            .build();

    private record Decoded<T>(String json, T value) {}

    public RecordDecoder(Class<T> type) {
        this.type = type;
        this.reader = Json.mapper().readerFor(type);
    }

    public T read(String game, String key, JsonDocument document) {
        if (document.isShared()) {
            return document.as(type, reader::readValue);
        }
        String json = document.json();
        if (json.length() < LONG) {
            return readShort(json);
        }
        String place = game + "/" + key;
        Decoded<T> last = remembered.getIfPresent(place);
        if (last == null || !last.json().equals(json)) {
            last = new Decoded<>(json, reader.readValue(json));
            remembered.put(place, last);
        }
        return last.value();
    }

    private T readShort(String json) {
        int slot = Math.floorMod(json.hashCode(), SHORT_SLOTS);
        Decoded<T> last = recent.get(slot);
        if (last == null || !last.json().equals(json)) {
            last = new Decoded<>(json, reader.readValue(json));
            recent.lazySet(slot, last);
        }
        return last.value();
    }
}
