package dev.rejoin.cli.nat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rejoin.client.Event;
import dev.rejoin.client.GameSocket;
import dev.rejoin.client.Peer;
import dev.rejoin.client.RejoinClient;
import dev.rejoin.client.ServerSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Hosts a server, admits everyone who gives no data, and sends each datagram back with "Echo: " before it. */
final class EchoHost implements AutoCloseable {
    private static final Duration FOR_EVER = Duration.ofDays(1);

    final String server;
    final BlockingQueue<CompletableFuture<Peer>> admitted = new LinkedBlockingQueue<>();
    volatile long answeredAt;
    private final GameSocket socket;
    private final Thread echo = new Thread(this::echo);

    EchoHost(RejoinClient client, GameSocket socket, int declaredPort) {
        this.socket = socket;
        client.on(Event.JoinRequested.class, request -> {
            answeredAt = System.currentTimeMillis();
            if (request.data().isEmpty()) {
                admitted.add(socket.accept(request));
            } else {
                client.joins().refuse(request.join(), "Wrong password");
            }
        });
        server = client.servers()
                .host(new ServerSettings("Echo", declaredPort, 8))
                .id();
        echo.start();
    }

    /** Sends until an answer comes, as datagrams may be lost. */
    static String ask(GameSocket socket, Peer host, String text) throws InterruptedException {
        for (int tries = 0; tries < 400; tries++) {
            host.send(text.getBytes(UTF_8));
            Optional<GameSocket.Packet> answer = socket.receive(Duration.ofMillis(50));
            if (answer.isPresent()) {
                return new String(answer.get().data(), UTF_8);
            }
        }
        throw new AssertionError("The host did not answer on " + host);
    }

    Peer nextPeer() throws Exception {
        return requireNonNull(admitted.poll(30, TimeUnit.SECONDS), "Nobody asked to join")
                .get(30, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        echo.interrupt();
        socket.close();
    }

    private void echo() {
        try {
            for (Optional<GameSocket.Packet> next = socket.receive(FOR_EVER);
                    next.isPresent();
                    next = socket.receive(FOR_EVER)) {
                next.get().from().send(("Echo: " + new String(next.get().data(), UTF_8)).getBytes(UTF_8));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
