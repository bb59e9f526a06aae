package dev.rejoin.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One request, the same on each of its tries.
 *
 * @param target the encoded path and query
 * @param transfer how much longer than others it may take, for its size
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares calls.
record ApiCall(
        String method, String target, Map<String, String> headers, byte @Nullable [] content, Duration transfer) {

    /** Each {@code {}} in the path takes the next id. */
    static ApiCall of(String method, String path, Object... ids) {
        String target = path;
        for (Object id : ids) {
            target = target.replaceFirst("\\{}", encode(id));
        }
        return new ApiCall(method, target, Map.of(), null, Duration.ZERO);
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
        return header("Idempotency-Key", key.toString());
    }

    ApiCall body(Map<String, ?> fields) {
        return body(
                "application/json", ClientJson.MAPPER.writeValueAsString(fields).getBytes(UTF_8));
    }

    ApiCall body(String type, byte[] bytes) {
        return new ApiCall(method, target, headers, bytes, transfer).header("Content-Type", type);
    }

    ApiCall header(String name, String value) {
        return headers(Map.of(name, value));
    }

    ApiCall headers(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(headers);
        all.putAll(more);
        return new ApiCall(method, target, all, content, transfer);
    }

    ApiCall transfer(Duration time) {
        return new ApiCall(method, target, headers, content, time);
    }

    /** Adds a parameter, unless its value is null. */
    ApiCall query(String name, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        String separator = target.contains("?") ? "&" : "?";
        return new ApiCall(method, target + separator + name + "=" + encode(value), headers, content, transfer);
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
