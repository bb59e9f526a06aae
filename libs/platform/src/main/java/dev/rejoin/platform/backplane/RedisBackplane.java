package dev.rejoin.platform.backplane;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * The backplane of separate processes, on Valkey or Redis: one server, the primary that sentinels name, or a cluster.
 * It starts whether or not that is up.
 */
public final class RedisBackplane implements Backplane, AutoCloseable {
    private final RedisPartitions partitions;
    private final RedisRecords records;
    private final Map<RedisConnector, RedisMailboxWatchers> watchers;
    private final RedisTopics topics;

    public RedisBackplane(RedisSettings settings, MeterRegistry meters) {
        partitions = new RedisPartitions(settings);
        records = new RedisRecords(partitions);
        watchers =
                partitions.all().stream().collect(Collectors.toMap(partition -> partition, RedisMailboxWatchers::new));
        topics = new RedisTopics(partitions);
        partitions.start();

        meters.gauge(
                "rejoin.backplane.connected",
                partitions,
                watched -> watched.all().stream().allMatch(RedisConnector::isConnected) ? 1 : 0);
        Counter recoveries = meters.counter("rejoin.backplane.recoveries");
        partitions.onLoss(games -> recoveries.increment());
    }

    @Override
    public Records records() {
        return records;
    }

    @Override
    public Mailboxes mailboxes(String game) {
        RedisConnector partition = partitions.of(game);
        return new RedisMailboxes(partition, requireNonNull(watchers.get(partition)), game);
    }

    @Override
    public Topics topics() {
        return topics;
    }

    @Override
    public CompletableFuture<Void> ping() {
        return CompletableFuture.allOf(
                partitions.all().stream().map(RedisConnector::ping).toArray(CompletableFuture[]::new));
    }

    @Override
    public boolean wasCutOff(String game, Duration period) {
        RedisConnector partition = partitions.of(game);
        return partition.names().sharded() && partition.wasOutOfReach(period);
    }

    @Override
    public boolean servesSomeGames() {
        return partitions.all().stream().anyMatch(RedisConnector::isConnected);
    }

    @Override
    public void close() {
        partitions.close();
    }
}
