package dev.rejoin.platform.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.MiniContext;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class UptimeTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final ManualTime time = new ManualTime();
    private final MemoryBackplane backplane = new MemoryBackplane();
    private final Uptime uptime = new Uptime(App.PROFILE, backplane, time);
    private final MiniContext gateway = replica();

    @Test
    void coversAPeriodOnlyOnceItHasPassed() {
        time.advanceSeconds(59);
        assertThat(uptime.covers(App.GATEWAY, MINUTE)).isFalse();
        time.advanceSeconds(4);
        assertThat(uptime.covers(App.GATEWAY, MINUTE)).isTrue();
        assertThat(uptime.covers(App.LOBBY, MINUTE)).isFalse();
    }

    @Test
    void downtimeStartsTheCountAgain() {
        time.advanceSeconds(120);
        time.skip(Duration.ofSeconds(11));
        assertCountStartsAgain();
    }

    @Test
    void aLossStartsTheCountAgain() {
        time.advanceSeconds(120);
        backplane.clear();
        assertCountStartsAgain();
    }

    @Test
    void oneReplicaCarriesOnFromAnother() {
        time.advanceSeconds(120);
        gateway.stop();
        MiniContext next = replica();
        time.advanceSeconds(20);
        assertThat(uptime.covers(App.GATEWAY, MINUTE)).isTrue();

        next.stop();
        time.advanceSeconds(11);
        assertThat(uptime.covers(App.GATEWAY, MINUTE)).isFalse();
    }

    private void assertCountStartsAgain() {
        assertThat(uptime.covers(App.GATEWAY, MINUTE)).isFalse();
        time.advanceSeconds(59);
        assertThat(uptime.covers(App.GATEWAY, MINUTE)).isFalse();
        time.advanceSeconds(4);
        assertThat(uptime.covers(App.GATEWAY, MINUTE)).isTrue();
    }

    private MiniContext replica() {
        MiniContext context = new MiniContext(time);
        context.add(new Uptime(App.GATEWAY, backplane, time));
        context.start();
        return context;
    }
}
