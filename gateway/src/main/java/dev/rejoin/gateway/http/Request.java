package dev.rejoin.gateway.http;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that has arrived whole. Its path and query are as they were sent, with their escapes. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares requests.
public record Request(
        HttpMethod method,
        String path,
        @Nullable String query,
        HttpHeaders headers,
        byte[] body,
        InetAddress peer,
        InetSocketAddress local,
        boolean secure) {

    public @Nullable String header(CharSequence name) {
        return headers.get(name);
    }

    /** All lines of that name, as one list with commas. */
    public String headerList(CharSequence name) {
        return headers.contains(name) ? String.join(",", headers.getAll(name)) : "";
    }

    public @Nullable String parameter(String name) {
        if (query == null) {
            return null;
        }
        List<String> values = QueryStringDecoder.builder()
                .hasPath(false)
                .semicolonIsNormalChar(true)
                .build(query)
                .parameters()
                .get(name);
        return values == null ? null : values.get(0);
    }
}
