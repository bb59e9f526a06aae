package dev.rejoin.lobby.room;

import org.jspecify.annotations.Nullable;

/**
 * Someone in a room whom an old protocol does not identify.
 *
 * @param id of their connection
 * @param replica holds that connection
 */
public record Guest(String id, String name, String replica) {
    /** How events name them. */
    record Ref(@Nullable Integer id, String name) {}

    Ref ref() {
        return new Ref(null, name);
    }
}
