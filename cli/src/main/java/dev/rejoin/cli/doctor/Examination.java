package dev.rejoin.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One URL that is being checked, and what the steps so far have learnt about it. */
final class Examination {
    private static final int MAX_ANSWER_BYTES = 1 << 20;

    final URI url;
    final DoctorEnvironment environment;
    /** The first is the one that requests go to. */
    final List<InetAddress> addresses = new ArrayList<>();
    /** The games to walk to, if the URL turns out to be a gateway's own. */
    final List<URI> games = new ArrayList<>();

    private @Nullable HttpClient http;

    Examination(URI url, DoctorEnvironment environment) {
        this.url = url;
        this.environment = environment;
    }

    String host() {
        return url.getHost().toLowerCase(Locale.ROOT).replaceAll("^\\[|[].]$", "");
    }

    boolean isSecure() {
        return url.getScheme().equalsIgnoreCase("https");
    }

    int port() {
        return url.getPort() > 0 ? url.getPort() : isSecure() ? 443 : 80;
    }

    /** Such a name means loopback (RFC 6761), though not every system's resolver knows that. */
    boolean skipsResolver() {
        return !isSecure() && host().endsWith(".localhost");
    }

    HttpAnswer get(String path, String... headers) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
        if (headers.length > 0) {
            request.headers(headers);
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        // The request's own timeout ends with the headers, and would let a stalled body hang.
        Future<HttpResponse<Void>> pending = http().sendAsync(
                        request.build(),
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(
                                chunk -> chunk.filter(bytes -> body.size() < MAX_ANSWER_BYTES)
                                        .ifPresent(body::writeBytes)));
        try {
            HttpResponse<Void> response = pending.get(environment.timeout().toMillis(), TimeUnit.MILLISECONDS);
            return new HttpAnswer(response.statusCode(), response.headers(), body.toString(UTF_8));
        } catch (TimeoutException e) {
            throw new IOException("nothing came within " + environment.timeout().toSeconds() + " s", e);
        } catch (ExecutionException e) {
            throw new IOException(reason(requireNonNullElse(e.getCause(), e)), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            pending.cancel(true);
        }
    }

    SocketProbe probe(InetAddress ip, int port) {
        return new SocketProbe(new InetSocketAddress(ip, port), environment.timeout());
    }

    static String reason(Throwable failure) {
        return requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    }

    /** HttpClient takes no resolver, but looks up no name that it hands to a proxy. So the server is named as its own. */
    private HttpClient http() {
        if (http == null) {
            http = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .sslContext(environment.tls())
                    .proxy(
                            skipsResolver()
                                    ? ProxySelector.of(new InetSocketAddress(addresses.get(0), port()))
                                    : HttpClient.Builder.NO_PROXY)
                    .build();
        }
        return http;
    }
}
