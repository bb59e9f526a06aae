package dev.rejoin.platform.time;

import java.util.concurrent.ThreadFactory;

/** Makes threads that have a name and do not keep the JVM alive. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
