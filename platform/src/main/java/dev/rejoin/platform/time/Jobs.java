package dev.rejoin.platform.time;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** An application's background work. Beans declare it when they are made; it runs while the application does. */
public final class Jobs implements SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(Jobs.class);

    private final Ticker ticker;
    private final List<Supplier<Running>> declared = new ArrayList<>();
    private final List<Running> started = new ArrayList<>();
    private volatile boolean running;

    public Jobs(Ticker ticker) {
        this.ticker = ticker;
    }

    /** A job that fails is run again at its next turn, and logged once until it recovers. */
    public void every(String name, Duration period, Runnable job) {
        AtomicBoolean failing = new AtomicBoolean();
        whileRunning(() -> ticker.every(name, period, () -> {
            try {
                job.run();
                failing.set(false);
            } catch (RuntimeException e) {
                if (!failing.getAndSet(true) && running) {
                    log.warn("The job {} failed, and keeps trying", name, e);
                }
            }
        }));
    }

    /** Runs a job for each of some things, such as games. A failure with one does not hold up the others. */
    public <T> void everyFor(String name, Duration period, Supplier<Collection<T>> things, Consumer<T> job) {
        every(name, period, () -> {
            RuntimeException failure = null;
            for (T thing : things.get()) {
                try {
                    job.accept(thing);
                } catch (RuntimeException e) {
                    failure = e;
                }
            }
            if (failure != null) {
                throw failure;
            }
        });
    }

    public synchronized void whileRunning(Supplier<Running> start) {
        declared.add(start);
        if (running) {
            started.add(start.get());
        }
    }

    @Override
    public synchronized void start() {
        List<Supplier<Running>> waiting = List.copyOf(declared);
        running = true;
        waiting.forEach(start -> started.add(start.get()));
    }

    @Override
    public synchronized void stop() {
        running = false;
        started.forEach(Running::stop);
        started.clear();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Starts before the web server takes requests, and stops after it has answered the last. */
    @Override
    public int getPhase() {
        return 0;
    }
}
