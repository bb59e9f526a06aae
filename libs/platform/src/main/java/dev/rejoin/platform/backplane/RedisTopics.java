package dev.rejoin.platform.backplane;

import dev.rejoin.contracts.api.Subscription;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

record RedisTopics(RedisConnector connector, RedisSettings names) implements Topics {
    @Override
    public CompletableFuture<Void> publish(String topic, String message) {
        return connector.call(redis -> redis.publish(channelOf(topic), message)).thenAccept(receivers -> {});
    }

    @Override
    public Subscription subscribe(String topic, Consumer<String> listener) {
        return connector.subscribe(channelOf(topic), listener);
    }

    private String channelOf(String topic) {
        return names.channel("topic:" + topic);
    }
}
