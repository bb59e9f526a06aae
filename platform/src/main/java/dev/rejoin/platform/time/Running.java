package dev.rejoin.platform.time;

/** Something that goes on until it is stopped: a job, a subscription. */
@FunctionalInterface
public interface Running {
    void stop();
}
