package dev.rejoin.platform.live;

import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.time.Jobs;
import io.micrometer.core.instrument.MeterRegistry;

/** Makes {@link LiveTopic}s. A topic's name is unique in the deployment. */
public final class LiveTopics {
    private final Backplane backplane;
    private final Replica replica;
    private final Jobs jobs;
    private final MeterRegistry meters;

    public LiveTopics(Backplane backplane, Replica replica, Jobs jobs, MeterRegistry meters) {
        this.backplane = backplane;
        this.replica = replica;
        this.jobs = jobs;
        this.meters = meters;
    }

    public <T> LiveTopic<T> topic(String name, Class<T> type) {
        return new LiveTopic<>(
                backplane.topics(), name, type, replica, jobs, meters.counter("rejoin.topic.dropped", "topic", name));
    }
}
