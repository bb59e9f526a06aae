package dev.rejoin.platform.net;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.platform.limit.FairQueue;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.time.Threads;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads on which the old protocols may block. Addresses take turns and get only some of them, so that hundreds
 * of busy connections from one address weigh no more than a few.
 */
final class FairWorkerPool {
    static final int THREADS_PER_ADDRESS = 4;
    static final int OFFERS_PER_ADDRESS = 1024;

    private static final Logger log = LoggerFactory.getLogger(FairWorkerPool.class);
    private static final int THREADS = 16;
    private static final int OFFERS = 4096;

    private final FairQueue<Task> waiting = new FairQueue<>();
    private final Map<String, Integer> running = new HashMap<>();
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            Threads.named("protocol"),
            new ThreadPoolExecutor.DiscardPolicy());
    private int busyThreads;
    private int offers;

    /** Whom work is done for. */
    record Sender(String subscriber, boolean exempt) {
        static Sender of(InetAddress ip, Limits limits) {
            return new Sender(IpAddresses.subscriber(ip), limits.isExempt(ip));
        }
    }

    private record Task(Sender sender, Runnable work, boolean offered) {}

    FairWorkerPool() {
        threads.allowCoreThreadTimeOut(true);
    }

    /** For a connection, which has one task at most. */
    void execute(Sender sender, Runnable work) {
        add(new Task(sender, work, false));
    }

    /** For a datagram. False if too much is waiting. Near the end of the room, only an address's first task is taken. */
    synchronized boolean offer(Sender sender, Runnable work) {
        int ahead = sender.exempt() ? 0 : waiting.sizeOf(sender.subscriber());
        if (ahead >= OFFERS_PER_ADDRESS || offers >= (ahead == 0 ? OFFERS : OFFERS - OFFERS_PER_ADDRESS)) {
            return false;
        }
        offers++;
        add(new Task(sender, work, true));
        return true;
    }

    /** Gives what is waiting a second to finish. */
    void stop() {
        threads.shutdown();
        try {
            if (!threads.awaitTermination(1, TimeUnit.SECONDS)) {
                threads.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void add(Task task) {
        waiting.add(task.sender().subscriber(), task);
        if (busyThreads < THREADS && mayStart(task)) {
            busyThreads++;
            threads.execute(this::drain);
        }
    }

    private void drain() {
        for (Task task = next(null); task != null; task = next(task)) {
            try {
                task.work().run();
            } catch (RuntimeException | Error e) {
                // Leaving the loop would lose this thread and the address's share of it for good.
                log.error("A task of the old protocols failed", e);
            }
        }
    }

    private synchronized @Nullable Task next(@Nullable Task done) {
        if (done != null) {
            running.computeIfPresent(done.sender().subscriber(), (key, count) -> count == 1 ? null : count - 1);
        }
        Task task = Thread.currentThread().isInterrupted() ? null : waiting.poll(this::mayStart);
        if (task == null) {
            busyThreads--;
        } else {
            running.merge(task.sender().subscriber(), 1, Integer::sum);
            offers -= task.offered() ? 1 : 0;
        }
        return task;
    }

    private boolean mayStart(Task task) {
        return task.sender().exempt() || running.getOrDefault(task.sender().subscriber(), 0) < THREADS_PER_ADDRESS;
    }
}
