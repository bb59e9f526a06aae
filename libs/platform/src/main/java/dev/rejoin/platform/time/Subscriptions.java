package dev.rejoin.platform.time;

import dev.rejoin.contracts.api.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.context.SmartLifecycle;

/** Holds back the listeners that beans declare when they are made until all beans exist, and ends them in that order. */
public final class Subscriptions implements SmartLifecycle {
    private final List<Supplier<Subscription>> declared = new ArrayList<>();
    private final List<Subscription> started = new ArrayList<>();
    private volatile boolean running;

    public synchronized void add(Supplier<Subscription> subscribe) {
        declared.add(subscribe);
        if (running) {
            started.add(subscribe.get());
        }
    }

    @Override
    public synchronized void start() {
        List<Supplier<Subscription>> waiting = List.copyOf(declared);
        running = true;
        waiting.forEach(subscribe -> started.add(subscribe.get()));
    }

    @Override
    public synchronized void stop() {
        running = false;
        started.forEach(Subscription::stop);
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
