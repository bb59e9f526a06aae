package dev.rejoin.match.snapshot;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.restart.WorkHandover;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Work that met an outage and that no client will ask for again. It is tried in order until it is done. A stop hands it
 * over together with what is under way, so doing an item twice must do no harm.
 */
final class RetryBacklog<T> {
    private final int capacity;
    private final Consumer<T> work;
    private final WorkHandover<T> handover;
    private final List<T> inProgress = new ArrayList<>();
    private final List<T> waiting = new ArrayList<>();
    private boolean stopped;

    /** @param work throws {@link ErrorCode#UNAVAILABLE} to have the item held */
    RetryBacklog(int capacity, Consumer<T> work, WorkHandover<T> handover) {
        this.capacity = capacity;
        this.work = work;
        this.handover = handover;
    }

    /** Does the work, or holds it. It refuses only if there is no room. */
    void run(T item) {
        if (!begin(item)) {
            handover.leave(List.of(item));
            return;
        }
        try {
            if (!attempt(item)) {
                hold(item);
            }
        } finally {
            remove(inProgress, item);
        }
    }

    /** Goes through it all, so that one game's outage holds up no other. */
    void retry() {
        for (T item : held()) {
            boolean over = true;
            try {
                over = attempt(item);
            } finally {
                if (over) {
                    remove(waiting, item);
                }
            }
        }
    }

    /** Takes what a process that stopped has left, unless this one is full itself. */
    void takeOver() {
        if (size() < capacity) {
            handover.takeOver(this::adopt);
        }
    }

    synchronized void stop() {
        stopped = true;
        handover.leave(Stream.concat(waiting.stream(), inProgress.stream()).toList());
        waiting.clear();
    }

    synchronized int size() {
        return waiting.size();
    }

    private synchronized boolean begin(T item) {
        return !stopped && inProgress.add(item);
    }

    private synchronized void hold(T item) {
        if (waiting.size() >= capacity) {
            throw Refusal.full("Too much is waiting for the database.");
        }
        waiting.add(item);
    }

    private synchronized void adopt(T item) {
        if (stopped) {
            handover.leave(List.of(item));
        } else {
            waiting.add(item);
        }
    }

    private synchronized List<T> held() {
        return List.copyOf(waiting);
    }

    private synchronized void remove(List<T> items, T item) {
        items.remove(item);
    }

    private boolean attempt(T item) {
        try {
            work.accept(item);
            return true;
        } catch (Refusal refusal) {
            if (refusal.code() != ErrorCode.UNAVAILABLE) {
                throw refusal;
            }
            return false;
        }
    }
}
