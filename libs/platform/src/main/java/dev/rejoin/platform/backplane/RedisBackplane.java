package dev.rejoin.platform.backplane;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.CompletableFuture;

/** The backplane of separate processes, on one Valkey or Redis server. It starts whether or not that is up. */
public final class RedisBackplane implements Backplane, AutoCloseable {
    private final RedisConnector connector;
    private final RedisRecords records;
    private final RedisMailboxes mailboxes;
    private final RedisTopics topics;

    public RedisBackplane(RedisSettings settings, MeterRegistry meters) {
        connector = new RedisConnector(settings);
        records = new RedisRecords(connector, settings);
        mailboxes = new RedisMailboxes(connector, settings);
        topics = new RedisTopics(connector, settings);
        connector.start();

        meters.gauge("rejoin.backplane.connected", connector, watched -> watched.isConnected() ? 1 : 0);
        Counter recoveries = meters.counter("rejoin.backplane.recoveries");
        connector.onLoss(() -> {
            recoveries.increment();
            records.lost();
            mailboxes.lost();
        });
    }

    @Override
    public Records records() {
        return records;
    }

    @Override
    public Mailboxes mailboxes() {
        return mailboxes;
    }

    @Override
    public Topics topics() {
        return topics;
    }

    @Override
    public CompletableFuture<Void> ping() {
        return connector.ping().thenAccept(epoch -> {});
    }

    @Override
    public void close() {
        connector.close();
    }
}
