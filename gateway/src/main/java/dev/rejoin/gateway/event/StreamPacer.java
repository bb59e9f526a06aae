package dev.rejoin.gateway.event;

import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Gives the streams of one event loop a short rest after a write. A write costs far more than the events in it, so in a
 * busy room several go together, while the first after a silence goes at once.
 */
final class StreamPacer {
    private static final long REST_MILLIS = 100;

    private final EventLoop loop;
    private List<Runnable> resting = new ArrayList<>();

    StreamPacer(EventLoop loop) {
        this.loop = loop;
    }

    /** Runs a task within the rest time. Call it on the loop. */
    void soon(Runnable task) {
        if (resting.isEmpty()) {
            Object unused = loop.schedule(this::wake, REST_MILLIS, TimeUnit.MILLISECONDS);
        }
        resting.add(task);
    }

    private void wake() {
        List<Runnable> rested = resting;
        resting = new ArrayList<>();
        rested.forEach(Runnable::run);
    }
}
