package dev.rejoin.client;

import java.util.concurrent.ThreadFactory;

/** What the client's own threads share. */
final class ClientThreads {

    static final System.Logger LOG = System.getLogger(RejoinClient.class.getName());

    private ClientThreads() {}

    static ThreadFactory daemons(String job) {
        return task -> {
            Thread thread = new Thread(task, "rejoin-" + job);
            thread.setDaemon(true);
            return thread;
        };
    }
}
