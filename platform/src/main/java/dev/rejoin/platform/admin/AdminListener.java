package dev.rejoin.platform.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.time.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The admin port's socket. It is the JDK's server, which costs two threads where a second Tomcat or Netty would cost a
 * child context, and which answers probes while the application starts, stops or is swamped.
 */
final class AdminListener implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(AdminListener.class);
    private static final int MAX_THREADS = 64;
    private static final int MAX_BODY_BYTES = 65_536;
    private final HttpServer server;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            0, MAX_THREADS, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), Threads.named("admin"));

    static {
        // Without the first two, a client that stops sending or reading keeps its thread for ever.
        Map.of(
                        "sun.net.httpserver.maxReqTime",
                        "10",
                        "sun.net.httpserver.maxRspTime",
                        "300",
                        "sun.net.httpserver.maxReqHeaderSize",
                        "65536",
                        "sun.net.httpserver.nodelay",
                        "true",
                        "jdk.httpserver.maxConnections",
                        "1000")
                .forEach(System.getProperties()::putIfAbsent);
    }

    AdminListener(InetSocketAddress address, Function<AdminRequest, AdminReply> desk) throws IOException {
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                write(exchange, answer(exchange, desk));
            }
        });
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }

    private static AdminReply answer(HttpExchange exchange, Function<AdminRequest, AdminReply> desk)
            throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            return AdminReply.of(new Refusal(Code.TOO_LARGE, "A request body may have " + MAX_BODY_BYTES + " bytes."));
        }
        AdminRequest request = new AdminRequest(
                exchange.getRequestMethod().equals("HEAD") ? "GET" : exchange.getRequestMethod(),
                exchange.getRequestURI(),
                requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), ""),
                ByteBuffer.wrap(body),
                exchange.getRequestHeaders().containsKey(AdminRequest.RELAYED));
        try {
            return desk.apply(request);
        } catch (Refusal refusal) {
            return AdminReply.of(refusal);
        } catch (RuntimeException e) {
            log.error("The admin request {} failed", request, e);
            return AdminReply.of(Refusal.internal());
        }
    }

    private static void write(HttpExchange exchange, AdminReply reply) throws IOException {
        byte[] body = exchange.getRequestMethod().equals("HEAD")
                ? new byte[0]
                : reply.body().getBytes(UTF_8);
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
        if (body.length > 0) {
            exchange.getResponseBody().write(body);
        }
    }
}
