package dev.rejoin.gateway.proxy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.gateway.route.Replies;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.error.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A service's answer or a file, with its ETag and its compressed form each worked out once. */
public final class CachedAnswer {
    private static final int WORTH_COMPRESSING = 1024;
    private static final int OVERHEAD_BYTES = 1024;
    private static final Pattern TAKES_GZIP =
            Pattern.compile("(?i)(^|,)\\s*gzip\\s*(;\\s*q=(1|0\\.0*[1-9])[0-9.]*\\s*)?(,|$)");

    private final HttpStatusCode status;
    private final MediaType type;
    private final @Nullable String retryAfter;
    private final byte[] body;
    private final String etag;
    private final Instant askedAt;
    private volatile byte @Nullable [] compressed;

    CachedAnswer(ResponseEntity<byte[]> answer, Instant askedAt) {
        this.status = answer.getStatusCode();
        this.type = requireNonNullElse(answer.getHeaders().getContentType(), MediaType.APPLICATION_JSON);
        this.retryAfter = answer.getHeaders().getFirst(HttpHeaders.RETRY_AFTER);
        this.body = requireNonNullElse(answer.getBody(), new byte[0]);
        // Weak, as the compressed form has the same one.
        this.etag = "W/\"" + Ids.hashOf(body) + "\"";
        this.askedAt = askedAt;
    }

    public static CachedAnswer ofFile(MediaType type, byte[] content) {
        return new CachedAnswer(ResponseEntity.ok().contentType(type).body(content), Instant.EPOCH);
    }

    static CachedAnswer of(Refusal refusal, Instant askedAt) {
        return new CachedAnswer(
                ResponseEntity.status(refusal.code().status())
                        .headers(headers -> refusal.headers().forEach(headers::set))
                        .body(Json.bytes(refusal.problem())),
                askedAt);
    }

    boolean isSuccess() {
        return status.is2xxSuccessful();
    }

    Instant askedAt() {
        return askedAt;
    }

    int weight() {
        return body.length + OVERHEAD_BYTES;
    }

    public Mono<Void> writeTo(ServerWebExchange exchange) {
        HttpHeaders asked = exchange.getRequest().getHeaders();
        ServerHttpResponse response = exchange.getResponse();
        response.setStatusCode(status);
        if (!isSuccess()) {
            if (retryAfter != null) {
                response.getHeaders().set(HttpHeaders.RETRY_AFTER, retryAfter);
            }
            return Replies.send(response, type, body);
        }
        response.getHeaders().set(HttpHeaders.ETAG, etag);
        response.getHeaders().set(HttpHeaders.CACHE_CONTROL, "no-cache");
        response.getHeaders().set(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        if (asked.getOrEmpty(HttpHeaders.IF_NONE_MATCH).stream()
                .anyMatch(tags -> tags.contains(etag.substring(2)) || tags.equals("*"))) {
            response.setStatusCode(HttpStatus.NOT_MODIFIED);
            return response.setComplete();
        }
        if (body.length >= WORTH_COMPRESSING
                && asked.getOrEmpty(HttpHeaders.ACCEPT_ENCODING).stream()
                        .anyMatch(codings -> TAKES_GZIP.matcher(codings).find())) {
            response.getHeaders().set(HttpHeaders.CONTENT_ENCODING, "gzip");
            return Replies.send(response, type, compressed());
        }
        return Replies.send(response, type, body);
    }

    /** This runs on an event loop, so speed counts for more than size. */
    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, 8192);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    private byte[] compressed() {
        byte[] bytes = compressed;
        if (bytes == null) {
            ByteArrayOutputStream out = new ByteArrayOutputStream(body.length / 4);
            try (GZIPOutputStream gzip = new FastGzip(out)) {
                gzip.write(body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            bytes = out.toByteArray();
            compressed = bytes;
        }
        return bytes;
    }
}
