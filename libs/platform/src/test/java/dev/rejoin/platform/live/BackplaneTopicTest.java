package dev.rejoin.platform.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.testkit.Arrivals;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.MiniContext;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackplaneTopicTest {
    private final Backplane backplane = new MemoryBackplane();
    private final MiniContext context = new MiniContext(new ManualTime());
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final Arrivals<Integer> heard = new Arrivals<>();

    @BeforeEach
    void start() {
        context.start();
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    @Test
    void reachesAllReplicasOrOne() {
        Arrivals<Integer> other = new Arrivals<>();
        at("a").listen(heard);
        at("b").listen(other);
        at("a").send("b", 1).join();
        at("a").publish(2).join();

        assertThat(other.next(2)).containsExactly(1, 2);
        assertThat(heard.next()).isEqualTo(2);
    }

    @Test
    void aStalledListenerHoldsUpNobodyAndLosesOnlyTheOverflow() {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        LiveTopic<Integer> topic = at("a");
        topic.listen(number -> {
            released.join();
            heard.accept(number);
        });
        IntStream.range(0, BackplaneTopics.MAX_BACKLOG + 4)
                .forEach(number -> topic.publish(number).join());
        released.complete(true);

        assertThat(heard.next(BackplaneTopics.MAX_BACKLOG + 1)).isSorted().endsWith(BackplaneTopics.MAX_BACKLOG);
        assertThat(meters.get("rejoin.topic.dropped").counter().count()).isEqualTo(3);
    }

    private LiveTopic<Integer> at(String replica) {
        return new BackplaneTopics(backplane, new Replica(replica), context.subscriptions, meters)
                .topic("numbers", Integer.class);
    }
}
