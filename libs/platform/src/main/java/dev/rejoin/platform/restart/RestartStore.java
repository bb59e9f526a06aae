package dev.rejoin.platform.restart;

import java.util.Map;

/**
 * Named bytes that outlast the process and need no database: in the data folder under {@code rejoin serve}, and on the
 * backplane for separate processes, which may have no disk. Calls block, and throw when the store is out of reach.
 */
public interface RestartStore {
    Map<String, byte[]> list(String area);

    void put(String area, String name, byte[] content);

    /** False if it was not there. Of several replicas that remove it at once, one gets true. */
    boolean remove(String area, String name);

    /** Tells a listener, which must not block, that the area may have been emptied. */
    void onLoss(String area, Runnable listener);
}
