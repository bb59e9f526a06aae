package dev.rejoin.simulation.bench;

import dev.rejoin.contracts.api.InputChecks;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A simulated player or host, with an address, a session and connections of its own. */
final class SimulatedClient {
    static final String HOST = BenchGame.ID + ".localhost";
    private static final long RETRY = TimeUnit.SECONDS.toNanos(1);

    private final ClientEventLoop loop;
    private final int id;
    private final String token;
    private final InetSocketAddress gateway;
    private final HttpConnection calls;
    private @Nullable HttpConnection events;
    private String cursor = "";

    SimulatedClient(ClientEventLoop loop, int id, String token, InetSocketAddress gateway) {
        this.loop = loop;
        this.id = id;
        this.token = token;
        this.gateway = gateway;
        this.calls = new HttpConnection(loop, address(), gateway);
    }

    /** The first text of that name. The answers are too many to parse. */
    static String field(String json, String name) {
        String label = '"' + name + "\":\"";
        int start = json.indexOf(label);
        if (start < 0) {
            throw new IllegalStateException("There is no '" + name + "' in " + InputChecks.quote(json));
        }
        return json.substring(start + label.length(), json.indexOf('"', start + label.length()));
    }

    int id() {
        return id;
    }

    InetSocketAddress address() {
        return ClientEventLoop.address(1, id);
    }

    CompletableFuture<String> call(String method, String target, String body) {
        FullHttpRequest request = request(method, target, body);
        if (method.equals("POST")) {
            String key = Long.toHexString(ThreadLocalRandom.current().nextLong());
            request.headers().set("Idempotency-Key", key);
        }
        return calls.send(request);
    }

    CompletableFuture<String> get(String target) {
        return call("GET", target, "");
    }

    /** Takes an answer in without keeping it. */
    CompletableFuture<?> read(String target) {
        return calls.send(request("GET", target, ""), part -> {});
    }

    /** Takes up the stored session, and passes over the events so far. */
    CompletableFuture<?> arrive() {
        return get("/v1/events?wait=0").thenAccept(batch -> cursor = field(batch, "cursor"));
    }

    /** Keeps a long poll open, in place of any earlier poll or stream. */
    void poll(Consumer<String> batches, Consumer<Throwable> failures) {
        poll(newEventLink(), batches, failures);
    }

    /** The same with server-sent events. Ends when the stream does. */
    CompletableFuture<?> stream(Consumer<ByteBuf> parts) {
        FullHttpRequest request = request("GET", "/v1/events?after=" + cursor, "");
        request.headers().set(HttpHeaderNames.ACCEPT, "text/event-stream");
        return newEventLink().send(request, parts);
    }

    /** The session stays. */
    void disconnect() {
        HttpConnection old = events;
        events = null;
        if (old != null) {
            old.close("hung up");
        }
    }

    private HttpConnection newEventLink() {
        disconnect();
        events = new HttpConnection(loop, address(), gateway);
        return events;
    }

    private void poll(HttpConnection link, Consumer<String> batches, Consumer<Throwable> failures) {
        if (!link.equals(events)) {
            return;
        }
        Object unused = link.send(request("GET", "/v1/events?after=" + cursor, ""))
                .thenAccept(batch -> {
                    cursor = field(batch, "cursor");
                    batches.accept(batch);
                    poll(link, batches, failures);
                })
                .exceptionally(failure -> {
                    if (link.equals(events)) {
                        failures.accept(failure);
                        loop.after(RETRY, () -> poll(link, batches, failures));
                    }
                    return null;
                });
    }

    private FullHttpRequest request(String method, String target, String body) {
        FullHttpRequest request = HttpConnection.request(method, target, body);
        request.headers().set(HttpHeaderNames.HOST, HOST).set(HttpHeaderNames.AUTHORIZATION, "Bearer " + token);
        return request;
    }
}
