package dev.rejoin.platform.live;

import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.time.Subscriptions;
import io.micrometer.core.instrument.MeterRegistry;

public final class BackplaneTopics implements LiveTopics {
    private final Backplane backplane;
    private final Replica replica;
    private final Subscriptions subscriptions;
    private final MeterRegistry meters;

    public BackplaneTopics(Backplane backplane, Replica replica, Subscriptions subscriptions, MeterRegistry meters) {
        this.backplane = backplane;
        this.replica = replica;
        this.subscriptions = subscriptions;
        this.meters = meters;
    }

    @Override
    public <T> LiveTopic<T> topic(String name, Class<T> type) {
        return new BackplaneTopic<>(
                backplane.topics(),
                name,
                type,
                replica,
                subscriptions,
                meters.counter("rejoin.topic.dropped", "topic", name));
    }
}
