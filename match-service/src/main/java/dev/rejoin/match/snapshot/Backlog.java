package dev.rejoin.match.snapshot;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Work that met an outage and that no client will ask for again. It is tried in order until it is done, and is lost with the process. */
final class Backlog {
    private final BlockingQueue<Runnable> waiting;

    Backlog(int capacity) {
        waiting = new LinkedBlockingQueue<>(capacity);
    }

    /** Does the work, or holds it. It refuses only if there is no room. */
    void run(Runnable work) {
        if (!attempt(work) && !waiting.offer(work)) {
            throw Refusal.full("Too much is waiting for the database.");
        }
    }

    /** Goes through it all, so that one game's outage holds up no other. */
    void retry() {
        for (Runnable work : List.copyOf(waiting)) {
            boolean over = true;
            try {
                over = attempt(work);
            } finally {
                if (over) {
                    waiting.remove(work);
                }
            }
        }
    }

    int size() {
        return waiting.size();
    }

    private static boolean attempt(Runnable work) {
        try {
            work.run();
            return true;
        } catch (Refusal refusal) {
            if (refusal.code() != Code.UNAVAILABLE) {
                throw refusal;
            }
            return false;
        }
    }
}
