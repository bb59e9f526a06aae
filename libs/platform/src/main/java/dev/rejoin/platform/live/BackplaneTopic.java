package dev.rejoin.platform.live;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.contracts.live.Subscription;
import dev.rejoin.platform.backplane.Topics;
import dev.rejoin.platform.time.Subscriptions;
import dev.rejoin.platform.time.Threads;
import io.micrometer.core.instrument.Counter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

final class BackplaneTopic<T> implements LiveTopic<T> {
    static final int MAX_BACKLOG = 10_000;

    private static final Logger log = LoggerFactory.getLogger(BackplaneTopic.class);

    private final Topics topics;
    private final String name;
    private final Class<T> type;
    private final Replica replica;
    private final Subscriptions subscriptions;
    private final Counter dropped;

    BackplaneTopic(
            Topics topics, String name, Class<T> type, Replica replica, Subscriptions subscriptions, Counter dropped) {
        this.topics = topics;
        this.name = name;
        this.type = type;
        this.replica = replica;
        this.subscriptions = subscriptions;
        this.dropped = dropped;
    }

    @Override
    public CompletableFuture<Void> publish(T message) {
        return topics.publish(name, Json.text(message));
    }

    @Override
    public CompletableFuture<Void> send(String replicaId, T message) {
        return topics.publish(addressOf(replicaId), Json.text(message));
    }

    @Override
    public void listen(Consumer<T> listener) {
        subscriptions.add(() -> {
            ThreadPoolExecutor thread = new ThreadPoolExecutor(
                    1,
                    1,
                    0,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(MAX_BACKLOG),
                    Threads.named("topic-" + name),
                    (task, executor) -> dropped.increment());
            Consumer<String> enqueue = json -> thread.execute(() -> deliver(json, listener));
            Subscription published = topics.subscribe(name, enqueue);
            Subscription sent = topics.subscribe(addressOf(replica.id()), enqueue);
            return () -> {
                published.stop();
                sent.stop();
                thread.shutdownNow();
            };
        });
    }

    private void deliver(String json, Consumer<T> listener) {
        try {
            listener.accept(Json.read(json, type));
        } catch (RuntimeException e) {
            dropped.increment();
            log.warn("A message on the topic {} was not handled", name, e);
        }
    }

    private String addressOf(String replicaId) {
        return name + "@" + replicaId;
    }
}
