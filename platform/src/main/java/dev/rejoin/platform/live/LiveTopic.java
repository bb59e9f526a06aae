package dev.rejoin.platform.live;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.backplane.Topics;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.platform.time.Running;
import dev.rejoin.platform.time.Threads;
import io.micrometer.core.instrument.Counter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One kind of message between replicas, as JSON. Delivery is best effort: what must not be lost belongs in a record. */
public final class LiveTopic<T> {
    static final int MAX_BACKLOG = 10_000;

    private static final Logger log = LoggerFactory.getLogger(LiveTopic.class);

    private final Topics topics;
    private final String name;
    private final Class<T> type;
    private final Replica replica;
    private final Jobs jobs;
    private final Counter dropped;

    LiveTopic(Topics topics, String name, Class<T> type, Replica replica, Jobs jobs, Counter dropped) {
        this.topics = topics;
        this.name = name;
        this.type = type;
        this.replica = replica;
        this.jobs = jobs;
        this.dropped = dropped;
    }

    /** To every replica that listens, this one too. It does not block; {@link Await} waits for it. */
    public CompletableFuture<Void> publish(T message) {
        return topics.publish(name, Json.text(message));
    }

    /** To the replica with that {@link Replica#id}, if it is still there. */
    public CompletableFuture<Void> send(String replicaId, T message) {
        return topics.publish(addressOf(replicaId), Json.text(message));
    }

    /**
     * Hears what is published, and what is sent to this replica, while the application runs. The listener is called in
     * order on a thread of its own, and may block. Messages that find its backlog full are dropped and counted.
     */
    public void listen(Consumer<T> listener) {
        jobs.whileRunning(() -> {
            ThreadPoolExecutor thread = new ThreadPoolExecutor(
                    1,
                    1,
                    0,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(MAX_BACKLOG),
                    Threads.named("topic-" + name),
                    (task, executor) -> dropped.increment());
            Consumer<String> enqueue = json -> thread.execute(() -> deliver(json, listener));
            Running published = topics.subscribe(name, enqueue);
            Running sent = topics.subscribe(addressOf(replica.id()), enqueue);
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
