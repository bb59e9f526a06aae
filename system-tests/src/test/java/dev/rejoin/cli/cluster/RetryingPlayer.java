package dev.rejoin.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A logged-in player behind a load balancer, who repeats a request until it is answered, as a game should. */
final class RetryingPlayer {
    final int id;
    final String cursor;

    /** The answers with a status of 500 or more. A gateway that cannot be reached is the load balancer's business. */
    final List<String> errors = new CopyOnWriteArrayList<>();

    private final List<Http> gateways;
    private final AtomicInteger turn = new AtomicInteger();

    RetryingPlayer(Cluster cluster, String game, String name) {
        HttpPlayer httpPlayer = HttpPlayer.signUp(cluster.visitor(game, 0), name);
        id = httpPlayer.id();
        cursor = httpPlayer.cursor();
        gateways = List.of(
                httpPlayer.http(), httpPlayer.via(cluster.visitor(game, 1)).http());
    }

    Reply send(String method, String path, Object body) {
        String key = Ids.random();
        return await(method + " " + path)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(250))
                .atMost(Duration.ofMinutes(3))
                .ignoreExceptionsMatching(failure -> failure.getCause() instanceof IOException)
                .until(() -> sendOnce(method, path, body, key), reply -> {
                    if (reply.status() >= 500) {
                        errors.add(reply.status() + " for " + method + " " + path + ": " + reply.body());
                    }
                    return reply.status() < 500;
                });
    }

    String create(String path, Object body) {
        Reply reply = send("POST", path, body);
        assertThat(reply.status()).as(reply.body()).isIn(201, 202);
        return reply.json().get("id").asString();
    }

    private Reply sendOnce(String method, String path, Object body, String key) {
        return gateways.get(turn.getAndIncrement() % 2)
                .with("Idempotency-Key", key)
                .send(method, path, body);
    }
}
