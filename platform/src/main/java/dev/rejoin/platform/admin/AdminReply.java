package dev.rejoin.platform.admin;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.error.Refusal;
import java.util.Map;

/** An answer of the admin port. */
public record AdminReply(int status, Map<String, String> headers, String body) {
    static AdminReply json(int status, Object value) {
        return new AdminReply(status, Map.of("Content-Type", "application/json"), Json.text(value));
    }

    static AdminReply of(Refusal refusal) {
        return new AdminReply(refusal.code().status(), refusal.headers(), Json.text(refusal.problem()));
    }
}
