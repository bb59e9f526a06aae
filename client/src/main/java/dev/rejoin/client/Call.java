package dev.rejoin.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One request, the same on each of its tries.
 *
 * @param target the encoded path and query
 */
record Call(
        String method,
        String target,
        @Nullable String json,
        @Nullable String idempotencyKey) {

    /** Each {@code {}} in the path takes the next id. */
    static Call of(String method, String path, Object... ids) {
        String target = path;
        for (Object id : ids) {
            target = target.replaceFirst("\\{}", encode(id));
        }
        return new Call(method, target, null, null);
    }

    static Call get(String path, Object... ids) {
        return of("GET", path, ids);
    }

    static Call put(String path, Object... ids) {
        return of("PUT", path, ids);
    }

    static Call patch(String path, Object... ids) {
        return of("PATCH", path, ids);
    }

    static Call delete(String path, Object... ids) {
        return of("DELETE", path, ids);
    }

    /** A POST with a key of its own, so that its retries create nothing more. */
    static Call create(String path, Object... ids) {
        return of("POST", path, ids).key(UUID.randomUUID());
    }

    Call key(UUID key) {
        return new Call(method, target, json, key.toString());
    }

    Call body(Map<String, ?> fields) {
        return new Call(method, target, Json.MAPPER.writeValueAsString(fields), idempotencyKey);
    }

    /** Adds a parameter, unless its value is null. */
    Call query(String name, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        String separator = target.contains("?") ? "&" : "?";
        return new Call(method, target + separator + name + "=" + encode(value), json, idempotencyKey);
    }

    Call query(Map<String, ?> parameters) {
        Call call = this;
        for (Map.Entry<String, ?> parameter : parameters.entrySet()) {
            call = call.query(parameter.getKey(), parameter.getValue());
        }
        return call;
    }

    private static String encode(Object value) {
        return URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20");
    }

    /** Leaves out the body, which may hold a password. */
    @Override
    public String toString() {
        return method + " " + target;
    }
}
