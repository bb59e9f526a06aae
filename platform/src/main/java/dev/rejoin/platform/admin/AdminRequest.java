package dev.rejoin.platform.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A request to the admin port.
 *
 * @param relayed whether a gateway has passed it on
 */
public record AdminRequest(String method, URI target, String authorization, ByteBuffer body, boolean relayed) {
    public static final String RELAYED = "X-Rejoin-Relayed";

    /** The segments after {@code /actuator}. */
    List<String> path() {
        List<String> segments = Arrays.stream(
                        requireNonNullElse(target.getRawPath(), "").split("/"))
                .filter(segment -> !segment.isEmpty())
                .map(AdminRequest::decode)
                .toList();
        if (segments.isEmpty() || !segments.get(0).equals("actuator")) {
            throw Refusal.notFound("This is Rejoin's admin port. GET /actuator lists its endpoints.");
        }
        return segments.subList(1, segments.size());
    }

    Map<String, String> query() {
        Map<String, String> query = new LinkedHashMap<>();
        for (String pair : requireNonNullElse(target.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty() && query.put(decode(parts[0]), parts.length == 2 ? decode(parts[1]) : "") != null) {
                throw Refusal.invalid("The parameter " + Input.quote(decode(parts[0])) + " is given twice.");
            }
        }
        return query;
    }

    public byte[] bytes() {
        byte[] bytes = new byte[body.remaining()];
        body.duplicate().get(bytes);
        return bytes;
    }

    /** Leaves out the token and the body, which may hold a password. */
    @Override
    public String toString() {
        return method + " " + target.getRawPath();
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, UTF_8);
    }
}
