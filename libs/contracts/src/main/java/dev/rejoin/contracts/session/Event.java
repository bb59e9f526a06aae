package dev.rejoin.contracts.session;

import dev.rejoin.contracts.api.Json;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that a session is told. */
public final class Event {
    private final String type;
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    private @Nullable String repeatKey;

    private Event(String type) {
        this.type = type;
    }

    public static Event of(String type) {
        return new Event(type);
    }

    /**
     * Whether the {@link #json} is of a kind that may arrive late. A whole room hears of each heartbeat with new scores,
     * and of who comes and goes. These are most of all events.
     */
    public static boolean isMinor(String json) {
        return json.startsWith("{\"type\":\"server.updated\"")
                || json.startsWith("{\"type\":\"room.joined\"")
                || json.startsWith("{\"type\":\"room.left\"");
    }

    public Event with(String field, @Nullable Object value) {
        fields.put(field, value);
        return this;
    }

    /** A mailbox takes one event with this key, so a retry or a second replica may safely send it again. */
    public Event once(@Nullable String key) {
        repeatKey = key;
        return this;
    }

    public @Nullable String repeatKey() {
        return repeatKey;
    }

    public String json(Instant at) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        all.put("type", type);
        all.put("at", at);
        all.putAll(fields);
        return Json.text(all);
    }
}
