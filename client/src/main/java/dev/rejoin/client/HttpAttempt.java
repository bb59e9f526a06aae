package dev.rejoin.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** One try of one request. */
final class HttpAttempt {

    // Shared by all clients, since each HttpClient costs a thread and Java 17 cannot close one.
    private static final HttpClient SHARED = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(new LocalhostRoute())
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    private final String base;
    private final Duration timeout;

    HttpAttempt(URI url, Duration timeout) {
        this.base = url.toString().replaceFirst("/+$", "");
        this.timeout = timeout;
    }

    /** The time limit is the client's timeout plus {@code held}, for which the server may hold the request. */
    ApiResponse exchange(ApiCall call, @Nullable String token, Duration held) {
        Duration limit = timeout.plus(held).plus(call.transfer());
        // HttpRequest's own timeout ends with the headers, and would let a stalled body hang for ever.
        Future<HttpResponse<byte[]>> pending =
                SHARED.sendAsync(request(call, token), HttpResponse.BodyHandlers.ofByteArray());
        try {
            return reply(call, pending.get(limit.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException e) {
            throw RejoinException.unreachable(call, base, Objects.requireNonNullElse(e.getCause(), e));
        } catch (IOException | TimeoutException e) {
            throw RejoinException.unreachable(call, base, e);
        } catch (InterruptedException e) {
            throw RejoinException.interrupted(call, e);
        } finally {
            pending.cancel(true);
        }
    }

    private HttpRequest request(ApiCall call, @Nullable String token) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + call.target()))
                .header("Accept", "application/json, application/problem+json")
                .header("Accept-Encoding", "gzip");
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        call.headers().forEach(request::header);
        byte[] content = call.content();
        return request.method(
                        call.method(), content == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(content))
                .build();
    }

    private static ApiResponse reply(ApiCall call, HttpResponse<byte[]> response) throws IOException {
        byte[] bytes = response.body();
        String encoding = response.headers().firstValue("Content-Encoding").orElse("");
        if (encoding.equalsIgnoreCase("gzip") && bytes.length > 0) {
            try (InputStream unzipped = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
                bytes = unzipped.readAllBytes();
            }
        }
        boolean unchanged = response.statusCode() == 304 && call.headers().containsKey("If-None-Match");
        if (response.statusCode() / 100 == 2 || unchanged) {
            return new ApiResponse(
                    call,
                    response.statusCode(),
                    bytes,
                    response.headers().firstValue("ETag").orElse(null));
        }
        Duration retryAfter = response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(null);
        throw RejoinException.refusal(call, response.statusCode(), new String(bytes, UTF_8), retryAfter);
    }
}
