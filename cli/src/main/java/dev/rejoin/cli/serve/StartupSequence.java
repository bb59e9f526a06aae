package dev.rejoin.cli.serve;

import dev.rejoin.cli.terminal.CommandException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts parts one by one and stops them in reverse. Stopping may come at any time, from another thread. */
public final class StartupSequence {
    private static final Logger log = LoggerFactory.getLogger(StartupSequence.class);

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private volatile boolean stopping;

    /** A part that is starting is allowed to finish, as half a PostgreSQL could not be stopped. */
    public synchronized <T extends AutoCloseable> T start(Supplier<T> part) {
        requireNotStopping();
        T running = part.get();
        started.push(running);
        return running;
    }

    /** For a part that ends with the JVM, so that stopping need not wait for it. If it comes too late, stop again. */
    <T extends AutoCloseable> T startUnawaited(Supplier<T> part) {
        requireNotStopping();
        T running = part.get();
        synchronized (this) {
            started.push(running);
        }
        requireNotStopping();
        return running;
    }

    void requireNotStopping() {
        if (stopping) {
            throw new CommandException("Stopped while starting.");
        }
    }

    /** Stops everything, and gives the failure to report. One that an earlier stop has caused would mislead. */
    RuntimeException abort(RuntimeException failure) {
        boolean stoppedBefore = stopping;
        stop();
        return stoppedBefore ? new CommandException("Stopped while starting.", failure) : failure;
    }

    public void stop() {
        stopping = true;
        synchronized (this) {
            while (!started.isEmpty()) {
                try {
                    started.pop().close();
                } catch (Exception e) {
                    log.warn("A part did not stop cleanly", e);
                }
            }
        }
    }
}
