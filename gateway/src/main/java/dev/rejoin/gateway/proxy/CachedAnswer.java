package dev.rejoin.gateway.proxy;

import dev.rejoin.gateway.http.Reply;
import dev.rejoin.gateway.http.Request;
import dev.rejoin.platform.api.Ids;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A service's answer or a file, with its ETag and its compressed form each worked out once. */
public final class CachedAnswer {
    private static final int WORTH_COMPRESSING = 1024;
    private static final int OVERHEAD_BYTES = 1024;
    private static final Pattern TAKES_GZIP =
            Pattern.compile("(?i)(^|,)\\s*gzip\\s*(;\\s*q=(1|0\\.0*[1-9])[0-9.]*\\s*)?(,|$)");

    private final int status;
    private final String type;
    private final @Nullable String retryAfter;
    private final byte[] body;
    private final String etag;
    private final Instant askedAt;
    private volatile byte @Nullable [] compressed;

    CachedAnswer(Reply answer, Instant askedAt) {
        this.status = answer.status();
        this.type = answer.headers().get(HttpHeaderNames.CONTENT_TYPE, "application/json");
        this.retryAfter = answer.headers().get(HttpHeaderNames.RETRY_AFTER);
        this.body = answer.body();
        // Weak, as the compressed form has the same one.
        this.etag = "W/\"" + Ids.hashOf(body) + "\"";
        this.askedAt = askedAt;
    }

    public static CachedAnswer ofFile(String type, byte[] content) {
        return new CachedAnswer(Reply.of(200).withBody(type, content), Instant.EPOCH);
    }

    boolean isSuccess() {
        return status < 300;
    }

    Instant askedAt() {
        return askedAt;
    }

    int weight() {
        return body.length + OVERHEAD_BYTES;
    }

    public Reply replyTo(Request request) {
        if (!isSuccess()) {
            Reply refusal = Reply.of(status).withBody(type, body);
            return retryAfter == null ? refusal : refusal.with(HttpHeaderNames.RETRY_AFTER, retryAfter);
        }
        String known = request.headerList(HttpHeaderNames.IF_NONE_MATCH);
        boolean unchanged = !known.isEmpty() && (known.equals("*") || known.contains(etag.substring(2)));
        Reply reply = Reply.of(unchanged ? HttpResponseStatus.NOT_MODIFIED.code() : status)
                .with(HttpHeaderNames.ETAG, etag)
                .with(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE)
                .with(HttpHeaderNames.VARY, "Accept-Encoding");
        if (unchanged) {
            return reply;
        }
        return body.length >= WORTH_COMPRESSING
                        && TAKES_GZIP
                                .matcher(request.headerList(HttpHeaderNames.ACCEPT_ENCODING))
                                .find()
                ? reply.with(HttpHeaderNames.CONTENT_ENCODING, HttpHeaderValues.GZIP)
                        .withBody(type, compressed())
                : reply.withBody(type, body);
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
