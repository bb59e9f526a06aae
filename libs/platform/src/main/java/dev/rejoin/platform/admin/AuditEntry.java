package dev.rejoin.platform.admin;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One thing that an admin did. It names players by id alone, so that nothing of an erased one stays, and never holds a password.
 *
 * @param target such as {@code profile:7}; null for the game as a whole
 */
public record AuditEntry(
        String id, Instant at, String action, @Nullable String target, JsonNode details) {
    public static AuditEntry of(Instant at, String action, @Nullable String target, Object details) {
        return new AuditEntry(Ids.random(), at, action, target, Json.mapper().valueToTree(details));
    }
}
