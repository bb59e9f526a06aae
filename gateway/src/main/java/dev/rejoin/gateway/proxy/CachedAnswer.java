package dev.rejoin.gateway.proxy;

import dev.rejoin.contracts.api.Ids;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A service's answer or a file, with its ETag and its compressed form each worked out once. */
public final class CachedAnswer {
    private static final int WORTH_COMPRESSING = 1024;
    private static final int OVERHEAD_BYTES = 1024;
    private static final Pattern TAKES_GZIP =
            Pattern.compile("(?i)(^|,)\\s*gzip\\s*(;\\s*q=(1|0\\.0*[1-9])[0-9.]*\\s*)?(,|$)");

    private final Answer answer;
    private final String etag;
    private final Instant askedAt;
    private volatile byte @Nullable [] compressed;

    CachedAnswer(Answer answer, Instant askedAt) {
        this.answer = answer;
        // Weak, as the compressed form has the same one.
        this.etag = "W/\"" + Ids.hashOf(answer.body()) + "\"";
        this.askedAt = askedAt;
    }

    public static CachedAnswer ofFile(String type, byte[] content) {
        return new CachedAnswer(Answer.ok(type, content), Instant.EPOCH);
    }

    boolean isSuccess() {
        return answer.status() < 300;
    }

    Instant askedAt() {
        return askedAt;
    }

    int weight() {
        return answer.body().length + OVERHEAD_BYTES;
    }

    public Mono<Void> writeTo(ServerWebExchange exchange) {
        ServerHttpResponse response = exchange.getResponse();
        if (!isSuccess()) {
            return answer.writeTo(response);
        }
        HttpHeaders headers = response.getHeaders();
        headers.set(HttpHeaders.ETAG, etag);
        headers.set(HttpHeaders.CACHE_CONTROL, "no-cache");
        headers.set(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        String known = listIn(exchange, HttpHeaders.IF_NONE_MATCH);
        if (!known.isEmpty() && (known.equals("*") || known.contains(etag.substring(2)))) {
            response.setStatusCode(HttpStatus.NOT_MODIFIED);
            return response.setComplete();
        }
        if (answer.body().length >= WORTH_COMPRESSING
                && TAKES_GZIP
                        .matcher(listIn(exchange, HttpHeaders.ACCEPT_ENCODING))
                        .find()) {
            headers.set(HttpHeaders.CONTENT_ENCODING, "gzip");
            return new Answer(answer.status(), answer.headers(), compressed()).writeTo(response);
        }
        return answer.writeTo(response);
    }

    private static String listIn(ServerWebExchange exchange, String header) {
        List<String> lines = exchange.getRequest().getHeaders().get(header);
        return lines == null ? "" : String.join(",", lines);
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
            ByteArrayOutputStream out = new ByteArrayOutputStream(answer.body().length / 4);
            try (GZIPOutputStream gzip = new FastGzip(out)) {
                gzip.write(answer.body());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            bytes = out.toByteArray();
            compressed = bytes;
        }
        return bytes;
    }
}
