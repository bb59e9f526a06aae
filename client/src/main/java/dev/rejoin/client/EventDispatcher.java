package dev.rejoin.client;

import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Hands events to listeners on a thread of their own, so that a slow one cannot let the session go idle. */
final class EventDispatcher {

    static final int MAX_BACKLOG = 10_000;

    private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();
    private final List<Consumer<Event>> internalListeners = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Runnable> backlog = new LinkedBlockingQueue<>();
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            backlog,
            ClientThreads.daemons("events"),
            new ThreadPoolExecutor.DiscardPolicy());

    <E extends Event> Subscription add(Class<E> type, Consumer<? super E> listener) {
        Consumer<Event> filtered = event -> {
            if (type.isInstance(event)) {
                listener.accept(type.cast(event));
            }
        };
        listeners.add(filtered);
        return () -> listeners.remove(filtered);
    }

    /** For the client's own use: it sees each event at once, whatever the other listeners are doing, and must not block. */
    Subscription addInternal(Consumer<Event> listener) {
        internalListeners.add(listener);
        return () -> internalListeners.remove(listener);
    }

    /** Queues an event. When its turn comes, {@code stillWanted} is asked, and may block. */
    void post(Event event, BooleanSupplier stillWanted) {
        internalListeners.forEach(listener -> listener.accept(event));
        if (backlog.size() >= MAX_BACKLOG) {
            // The same bargain as the server's: who falls too far behind reads the state afresh.
            backlog.clear();
            post(new Event.Resync(event.at()), stillWanted);
        }
        thread.execute(() -> {
            if (stillWanted.getAsBoolean()) {
                listeners.forEach(listener -> deliver(event, listener));
            }
        });
    }

    private void deliver(Event event, Consumer<Event> listener) {
        if (thread.isShutdown()) {
            return;
        }
        try {
            listener.accept(event);
        } catch (Throwable e) {
            String type = event.getClass().getSimpleName();
            ClientThreads.LOG.log(Level.WARNING, "A listener failed on " + type, e);
        }
    }

    void close() {
        thread.shutdownNow();
    }
}
