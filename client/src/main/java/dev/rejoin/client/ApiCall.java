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
record ApiCall(
        String method,
        String target,
        @Nullable String json,
        @Nullable String idempotencyKey) {

    /** Each {@code {}} in the path takes the next id. */
    static ApiCall of(String method, String path, Object... ids) {
        String target = path;
        for (Object id : ids) {
            target = target.replaceFirst("\\{}", encode(id));
        }
        return new ApiCall(method, target, null, null);
    }

    static ApiCall get(String path, Object... ids) {
        return of("GET", path, ids);
    }

    static ApiCall put(String path, Object... ids) {
        return of("PUT", path, ids);
    }

    static ApiCall patch(String path, Object... ids) {
        return of("PATCH", path, ids);
    }

    static ApiCall delete(String path, Object... ids) {
        return of("DELETE", path, ids);
    }

    /** A POST with a key of its own, so that its retries create nothing more. */
    static ApiCall create(String path, Object... ids) {
        return of("POST", path, ids).key(UUID.randomUUID());
    }

    ApiCall key(UUID key) {
        return new ApiCall(method, target, json, key.toString());
    }

    ApiCall body(Map<String, ?> fields) {
        return new ApiCall(method, target, ClientJson.MAPPER.writeValueAsString(fields), idempotencyKey);
    }

    /** Adds a parameter, unless its value is null. */
    ApiCall query(String name, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        String separator = target.contains("?") ? "&" : "?";
        return new ApiCall(method, target + separator + name + "=" + encode(value), json, idempotencyKey);
    }

    ApiCall query(Map<String, ?> parameters) {
        ApiCall call = this;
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
