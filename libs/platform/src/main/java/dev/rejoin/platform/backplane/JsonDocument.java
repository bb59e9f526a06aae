package dev.rejoin.platform.backplane;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A record's JSON. It remembers what it was decoded to, so one that is handed out again is decoded only once. */
public final class JsonDocument {
    private final String json;
    private final boolean shared;
    private volatile @Nullable Object decoded;

    private JsonDocument(String json, boolean shared) {
        this.json = json;
        this.shared = shared;
    }

    /** A copy for one reader. */
    public static JsonDocument of(String json) {
        return new JsonDocument(json, false);
    }

    static JsonDocument shared(String json) {
        return new JsonDocument(json, true);
    }

    public String json() {
        return json;
    }

    /** Whether every reader gets this same object, for as long as the record does not change. */
    public boolean isShared() {
        return shared;
    }

    /** The type must be immutable. */
    public <T> T as(Class<T> type, Function<String, T> decoder) {
        Object known = decoded;
        if (type.isInstance(known)) {
            return type.cast(known);
        }
        T value = decoder.apply(json);
        decoded = value;
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonDocument document && json.equals(document.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return json;
    }
}
