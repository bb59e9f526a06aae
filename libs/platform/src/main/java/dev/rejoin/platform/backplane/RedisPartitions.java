package dev.rejoin.platform.backplane;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.api.Subscription;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.CRC16;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Divides the games among partitions, each of which is reached, checked and lost by itself. A cluster has a fixed number
 * of them, each in one slot. Anything else has one.
 */
final class RedisPartitions implements AutoCloseable {
    private final RedisServers servers;
    private final List<RedisConnector> connectors;
    private final @Nullable RedisHomeElection election;
    private final List<Consumer<Predicate<String>>> lossListeners = new CopyOnWriteArrayList<>();

    RedisPartitions(RedisSettings settings) {
        servers = new RedisServers(settings);
        connectors = settings.partitions().stream()
                .map(names -> new RedisConnector(servers, names))
                .toList();
        election = settings.isCluster() ? new RedisHomeElection(connectors, () -> lost(Records.NO_GAME::equals)) : null;
        connectors.forEach(connector -> connector.onLoss(() -> lost(game -> {
            RedisKeyspace keyspace = keyspaceOf(game);
            return keyspace != null && keyspace.connector().equals(connector);
        })));
    }

    /** Returns after the first attempt to connect, however that ends. */
    void start() {
        connectors.stream().map(RedisConnector::start).toList().forEach(CompletableFuture::join);
        if (election != null) {
            election.start();
        }
    }

    List<RedisConnector> all() {
        return connectors;
    }

    /** Every process must come to the same answer, in every release. */
    RedisConnector of(String game) {
        return connectors.get(CRC16.crc16(game.getBytes(UTF_8)) % connectors.size());
    }

    /** @param game may be {@link Records#NO_GAME} */
    <T> CompletableFuture<T> call(
            String game, BiFunction<RedisAsyncCommands<String, String>, RedisNames, CompletionStage<T>> command) {
        RedisKeyspace keyspace = keyspaceOf(game);
        return keyspace == null
                ? CompletableFuture.failedFuture(new RedisConnectionException("Not connected to the cluster"))
                : keyspace.call(command);
    }

    /** Hears the channel of that name in every partition. */
    Subscription subscribe(String name, Consumer<String> listener) {
        List<Subscription> each = connectors.stream()
                .map(connector -> connector.subscribe(connector.names().channel(name), listener))
                .toList();
        return () -> each.forEach(Subscription::stop);
    }

    /** The listener is given a test for the games whose messages were missed or whose state was lost. */
    Subscription onLoss(Consumer<Predicate<String>> listener) {
        lossListeners.add(listener);
        return () -> lossListeners.remove(listener);
    }

    @Override
    public void close() {
        if (election != null) {
            election.close();
        }
        connectors.forEach(RedisConnector::close);
        servers.close();
    }

    private @Nullable RedisKeyspace keyspaceOf(String game) {
        if (election != null && game.equals(Records.NO_GAME)) {
            return election.home();
        }
        RedisConnector connector = of(game);
        return new RedisKeyspace(connector, connector.names());
    }

    private void lost(Predicate<String> games) {
        lossListeners.forEach(listener -> listener.accept(games));
    }
}
