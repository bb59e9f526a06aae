package dev.rejoin.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** An HTTP server on loopback. It answers what a test has scripted, and holds any other request for the test. */
final class MockRejoin implements AutoCloseable {

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(ClientThreads.daemons("mock"));
    private final Map<String, Queue<Consumer<Request>>> scripts = new ConcurrentHashMap<>();
    private final Map<String, BlockingQueue<Request>> held = new ConcurrentHashMap<>();
    private final List<Request> received = new CopyOnWriteArrayList<>();
    private HttpServer server = listen(0);
    private final int port = server.getAddress().getPort();

    int port() {
        return port;
    }

    /** Answers the route's next requests in turn. The last answer repeats until the route is scripted again. */
    @SafeVarargs
    final void script(String route, Consumer<Request>... answers) {
        scripts.put(route, new ConcurrentLinkedQueue<>(List.of(answers)));
    }

    void hold(String route) {
        scripts.remove(route);
    }

    /** Waits for the route's next unscripted request. */
    Request next(String route) throws InterruptedException {
        Request request = heldFor(route).poll(10, TimeUnit.SECONDS);
        assertThat(request).as("a request for %s", route).isNotNull();
        return request;
    }

    List<Request> received(String route) {
        return received.stream()
                .filter(request -> request.route().equals(route))
                .toList();
    }

    List<Request> received() {
        return List.copyOf(received);
    }

    void stop() {
        server.stop(0);
        held.clear();
    }

    void start() {
        server = listen(port);
    }

    @Override
    public void close() {
        stop();
        threads.shutdownNow();
    }

    static Consumer<Request> reply(int status, String json) {
        return request -> request.reply(status, json);
    }

    static Consumer<Request> noContent() {
        return reply(204, "");
    }

    static Consumer<Request> problem(int status, String code) {
        return problem(status, code, "");
    }

    static Consumer<Request> problem(int status, String code, String moreFields) {
        return reply(
                status,
                "{'title':'t','status':%d,'code':'%s','detail':'The cause'%s}".formatted(status, code, moreFields));
    }

    static Consumer<Request> retryAfter(int seconds, Consumer<Request> answer) {
        return request -> {
            request.exchange().getResponseHeaders().add("Retry-After", String.valueOf(seconds));
            answer.accept(request);
        };
    }

    /** The request arrives, and the connection breaks before any answer. */
    static Consumer<Request> lostReply() {
        return request -> request.exchange().close();
    }

    /** Tests write JSON with single quotes. */
    static JsonNode json(String text) {
        return ClientJson.MAPPER.readTree(text.replace('\'', '"'));
    }

    private HttpServer listen(int port) {
        try {
            HttpServer created = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
            created.setExecutor(threads);
            created.createContext("/", this::handle);
            created.start();
            return created;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        Request request =
                new Request(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Queue<Consumer<Request>> script = scripts.get(request.route());
        received.add(request);
        if (script == null) {
            heldFor(request.route()).add(request);
        } else {
            (script.size() > 1 ? script.remove() : script.element()).accept(request);
        }
    }

    private BlockingQueue<Request> heldFor(String route) {
        return held.computeIfAbsent(route, unused -> new LinkedBlockingQueue<>());
    }

    record Request(HttpExchange exchange, String body) {

        String route() {
            return exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
        }

        String query() {
            return exchange.getRequestURI().getQuery();
        }

        String header(String name) {
            return exchange.getRequestHeaders().getFirst(name);
        }

        JsonNode json() {
            return ClientJson.MAPPER.readTree(body);
        }

        void answer(Consumer<Request> answer) {
            answer.accept(this);
        }

        void reply(int status, String json) {
            reply(status, json.replace('\'', '"').getBytes(UTF_8));
        }

        void reply(int status, byte[] bytes) {
            try (exchange) {
                exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
                if (bytes.length > 0) {
                    exchange.getResponseBody().write(bytes);
                }
            } catch (IOException clientHungUp) {
                // Clients abandon the polls of sessions that they are done with.
            }
        }
    }
}
