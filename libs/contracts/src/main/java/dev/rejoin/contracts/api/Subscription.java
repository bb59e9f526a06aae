package dev.rejoin.contracts.api;

import java.util.concurrent.Future;

/** Something that goes on until it is stopped: a listener, a scheduled task. */
@FunctionalInterface
public interface Subscription {
    void stop();

    /** A run that is under way may finish. */
    static Subscription of(Future<?> task) {
        return () -> task.cancel(false);
    }
}
