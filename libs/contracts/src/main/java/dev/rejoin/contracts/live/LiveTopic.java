package dev.rejoin.contracts.live;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One kind of message between replicas, as JSON. Delivery is best effort: what must not be lost belongs in a record. */
public interface LiveTopic<T> {
    /** To every replica that listens, this one too. It does not block; {@link Await} waits for it. */
    CompletableFuture<Void> publish(T message);

    /** To the replica with that {@link Replica#id}, if it is still there. */
    CompletableFuture<Void> send(String replicaId, T message);

    /**
     * Hears what is published, and what is sent to this replica, while the application runs. The listener is called in
     * order on a thread of its own, and may block. Messages that find its backlog full are dropped and counted.
     */
    void listen(Consumer<T> listener);
}
