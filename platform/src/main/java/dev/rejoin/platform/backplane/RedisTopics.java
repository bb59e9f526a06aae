package dev.rejoin.platform.backplane;

import dev.rejoin.platform.time.Running;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

record RedisTopics(RedisLink link, RedisSettings names) implements Topics {
    @Override
    public CompletableFuture<Void> publish(String topic, String message) {
        return link.call(redis -> redis.publish(channelOf(topic), message)).thenAccept(receivers -> {});
    }

    @Override
    public Running subscribe(String topic, Consumer<String> listener) {
        return link.subscribe(channelOf(topic), listener);
    }

    private String channelOf(String topic) {
        return names.channel("topic:" + topic);
    }
}
