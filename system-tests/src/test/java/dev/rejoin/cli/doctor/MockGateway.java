package dev.rejoin.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;

/** Answers as a healthy gateway without STUN would, until a test says otherwise. */
final class MockGateway implements AutoCloseable {
    private final HttpServer server;
    private final Map<String, Map.Entry<Integer, String>> answers = new ConcurrentHashMap<>();
    volatile boolean dropsTokens;

    /** @param tls null for plain HTTP */
    MockGateway(SSLContext tls) throws IOException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        server = tls == null ? HttpServer.create(address, 0) : HttpsServer.create(address, 0);
        if (server instanceof HttpsServer secure) {
            secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        }
        server.createContext("/", this::handle);
        server.start();
        answer("availability", 200, "{'status':'available'}");
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** The route is the word after {@code /v1/}. */
    void answer(String route, int status, String body) {
        answers.put(route, Map.entry(status, body.replace('\'', '"')));
    }

    void refuse(String route, int status, String code, String detail) {
        answer(route, status, "{'code':'" + code + "','detail':'" + detail + "'}");
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String route = exchange.getRequestURI().getPath().split("/", -1)[2];
        boolean token = !dropsTokens && exchange.getRequestHeaders().containsKey("Authorization");
        Map.Entry<Integer, String> answer = answers.getOrDefault(
                route,
                route.equals("events")
                        ? Map.entry(401, "{\"code\":\"no-session\",\"detail\":\"" + token + "\"}")
                        : Map.entry(200, "{}"));
        exchange.getResponseHeaders().set("Location", "https://elsewhere.localhost");
        exchange.sendResponseHeaders(answer.getKey(), 0);
        try (OutputStream body = exchange.getResponseBody()) {
            body.write(answer.getValue().getBytes(UTF_8));
        }
    }
}
