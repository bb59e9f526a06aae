package dev.rejoin.profile.account;

import dev.rejoin.platform.limit.FairQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The requests that wait for a hash. Addresses take turns. Requests that are marked as slow go one at a time, with a
 * rest after each, so that together they get a quarter of one core.
 */
final class PasswordQueue {
    private static final int REST_PER_WORK = 3;
    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    private final FairQueue<Request> waiting = new FairQueue<>();
    private final int capacity;
    private final Clock clock;
    private @Nullable Thread slowWorker;
    private Duration restOwed = Duration.ZERO;
    private Instant restedAt = Instant.EPOCH;

    record Request(boolean slow, Instant deadline, Runnable work, Runnable refuse) {}

    PasswordQueue(int capacity, Clock clock) {
        this.capacity = capacity;
        this.clock = clock;
    }

    /** Gives the request that there is no room for: this one, or one of the address that has the most waiting. */
    synchronized @Nullable Request add(String address, Request request) {
        Request displaced = null;
        // Each holds one of the gateway's connections to this service, so a flood gets only half of the places.
        if (waiting.size() >= (request.slow() ? (capacity + 1) / 2 : capacity)) {
            displaced = waiting.displaceFor(address);
            if (displaced == null) {
                return request;
            }
        }
        waiting.add(address, request);
        notifyAll();
        return displaced;
    }

    /** Waits for a request, and carries it out or refuses it. */
    void serveNext() throws InterruptedException {
        Request request = take();
        try {
            (clock.instant().isAfter(request.deadline()) ? request.refuse() : request.work()).run();
        } finally {
            finished();
        }
    }

    /** Tells of the time that this thread has spent on a hash. */
    synchronized void spent(Duration hashing) {
        if (Thread.currentThread().equals(slowWorker)) {
            restOwed = restOwed.plus(hashing.multipliedBy(REST_PER_WORK));
        }
    }

    synchronized int size() {
        return waiting.size();
    }

    private synchronized Request take() throws InterruptedException {
        while (true) {
            Instant now = clock.instant();
            Duration rest = Duration.between(now, restedAt);
            // A longer one means that the clock was set back.
            boolean resting = now.isBefore(restedAt) && rest.compareTo(LONGEST_REST) <= 0;
            boolean slowMayGo = slowWorker == null && !resting;
            Request next = waiting.poll(request -> !request.slow() || slowMayGo || now.isAfter(request.deadline()));
            if (next != null) {
                if (next.slow() && slowMayGo) {
                    slowWorker = Thread.currentThread();
                }
                return next;
            }
            if (resting) {
                TimeUnit.NANOSECONDS.timedWait(this, rest.toNanos());
            } else {
                wait();
            }
        }
    }

    private synchronized void finished() {
        if (Thread.currentThread().equals(slowWorker)) {
            restedAt = clock.instant().plus(restOwed.compareTo(LONGEST_REST) < 0 ? restOwed : LONGEST_REST);
            restOwed = Duration.ZERO;
            slowWorker = null;
            notifyAll();
        }
    }
}
