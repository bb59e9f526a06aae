package dev.rejoin.platform.backplane;

import dev.rejoin.contracts.api.Ids;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection for calls and one for hearing, to one run of the server. They are given up together. */
final class RedisConnections implements AutoCloseable {
    private static final RedisScript<String> EPOCH = RedisScript.givingText("epoch");
    private static final Pattern RUN_ID = Pattern.compile("run_id:(\\w+)");

    private final RedisSettings settings;
    private final StatefulRedisConnection<String, String> calls;
    private final StatefulRedisPubSubConnection<String, String> messages;
    private final String run;

    /** Blocks, and throws if the server is out of reach. */
    RedisConnections(RedisClient client, RedisSettings settings, BiConsumer<String, String> onMessage) {
        this.settings = settings;
        calls = client.connect();
        try {
            Matcher found = RUN_ID.matcher(calls.sync().info("server"));
            run = found.find() ? found.group(1) : "unknown";
            messages = client.connectPubSub();
        } catch (RuntimeException e) {
            calls.close();
            throw e;
        }
        messages.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(String channel, String message) {
                onMessage.accept(channel, message);
            }
        });
    }

    RedisAsyncCommands<String, String> commands() {
        return calls.async();
    }

    /** Tries both connections and a write, and gives a text that changes whenever the live state has been lost. */
    CompletableFuture<String> epoch() {
        return EPOCH.run(commands(), List.of(settings.key("state")), run, Ids.random(), settings.key("*"))
                .thenCombine(messages.async().ping(), (epoch, pong) -> epoch)
                .toCompletableFuture();
    }

    CompletableFuture<Void> subscribe(String channel) {
        return messages.async().subscribe(channel).toCompletableFuture();
    }

    void unsubscribe(String channel) {
        Future<?> unused = messages.async().unsubscribe(channel);
    }

    @Override
    public void close() {
        messages.close();
        calls.close();
    }
}
