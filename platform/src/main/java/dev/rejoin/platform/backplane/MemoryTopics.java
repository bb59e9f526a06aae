package dev.rejoin.platform.backplane;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.platform.time.Running;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

final class MemoryTopics implements Topics {
    private final Watchers<Consumer<String>> watchers = new Watchers<>();

    @Override
    public CompletableFuture<Void> publish(String topic, String message) {
        watchers.of(topic).forEach(listener -> listener.accept(message));
        return completedFuture(null);
    }

    @Override
    public Running subscribe(String topic, Consumer<String> listener) {
        return watchers.add(topic, listener);
    }
}
