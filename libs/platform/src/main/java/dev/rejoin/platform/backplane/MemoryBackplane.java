package dev.rejoin.platform.backplane;

import java.time.Clock;
import java.util.concurrent.CompletableFuture;

/** The backplane of applications that share one JVM. */
public final class MemoryBackplane implements Backplane {
    private final MemoryRecords records = new MemoryRecords();
    private final MemoryMailboxes mailboxes = new MemoryMailboxes(Clock.systemUTC());
    private final MemoryTopics topics = new MemoryTopics();

    @Override
    public Records records() {
        return records;
    }

    @Override
    public Mailboxes mailboxes(String game) {
        return mailboxes;
    }

    @Override
    public Topics topics() {
        return topics;
    }

    @Override
    public CompletableFuture<Void> ping() {
        return CompletableFuture.completedFuture(null);
    }

    /** Loses everything, as a restart does. */
    public void clear() {
        // The records go last, as their listeners start at once to open mailboxes again.
        mailboxes.clear();
        records.clear();
    }
}
