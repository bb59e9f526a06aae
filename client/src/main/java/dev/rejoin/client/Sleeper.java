package dev.rejoin.client;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The wait between tries, which tests replace. */
interface Sleeper {

    Sleeper REAL = (duration, stop) -> stop.await(duration.toMillis(), TimeUnit.MILLISECONDS);

    /** Returns true, and early, once {@code stop} is released. */
    boolean sleep(Duration duration, CountDownLatch stop) throws InterruptedException;
}
