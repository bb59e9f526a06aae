package dev.rejoin.platform.backplane;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.CompletableFuture;

/** The backplane of separate processes, on one Valkey or Redis server. It starts whether or not that is up. */
public final class RedisBackplane implements Backplane, AutoCloseable {
    private final RedisConnector link;
    private final RedisRecords records;
    private final RedisMailboxes mailboxes;
    private final RedisTopics topics;

    public RedisBackplane(RedisSettings settings, MeterRegistry meters) {
        link = new RedisConnector(settings);
        records = new RedisRecords(link, settings);
        mailboxes = new RedisMailboxes(link, settings);
        topics = new RedisTopics(link, settings);
        link.start();

        meters.gauge("rejoin.backplane.connected", link, watched -> watched.isConnected() ? 1 : 0);
        Counter recoveries = meters.counter("rejoin.backplane.recoveries");
        link.onLoss(() -> {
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
        return link.ping().thenAccept(epoch -> {});
    }

    @Override
    public void close() {
        link.close();
    }
}
