package dev.rejoin.gateway.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Subscription;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventPatienceTest {
    private final EventPatience patience = new EventPatience();
    private final EmbeddedChannel channel = new EmbeddedChannel();

    @ParameterizedTest
    @CsvSource({"0,5", "199,1000", "999,5000", "20000,5000"})
    void theWaitGrowsWithThoseWhoWaitAndEndsWithThem(int others, int millis) {
        channel.freezeTime();
        List<Subscription> crowd = Stream.generate(() -> patience.begin(channel.eventLoop(), () -> {}))
                .limit(others)
                .toList();
        assertThat(nextWaitMillis()).isEqualTo(millis);

        crowd.forEach(Subscription::stop);
        assertThat(nextWaitMillis()).isEqualTo(5);
    }

    private long nextWaitMillis() {
        EmbeddedChannel alone = new EmbeddedChannel();
        alone.freezeTime();
        Subscription wait = patience.begin(alone.eventLoop(), () -> {});
        long nanos = alone.runScheduledPendingTasks();
        wait.stop();
        return TimeUnit.NANOSECONDS.toMillis(nanos);
    }
}
