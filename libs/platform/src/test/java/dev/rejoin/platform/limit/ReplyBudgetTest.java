package dev.rejoin.platform.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestSettings;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReplyBudgetTest {
    private final ManualTime time = new ManualTime();
    private final ReplyBudget budget = new ReplyBudget(
            new Limits(TestSettings.of(Map.of(
                    "rejoin.limits.reply-bytes-per-address",
                    "2048/8s",
                    "rejoin.limits.reply-bytes-per-network",
                    "4096/8s",
                    "rejoin.limits.reply-bytes-per-port",
                    "8192/8s",
                    "rejoin.limits.exempt",
                    "203.0.113.9"))),
            time,
            new AddressSlots(0x9e3779b97f4a7c15L));

    @Test
    void anAddressItsNetworkAndThePortEachRunOutAndRefill() {
        assertThat(Stream.of(
                                "192.0.2.1",
                                "192.0.2.1",
                                "192.0.2.2",
                                "192.0.2.3",
                                "2001:db8::1",
                                "2001:db8::2",
                                "198.51.100.1",
                                "203.0.113.1",
                                "203.0.113.9")
                        .map(ip -> granted(ip, 1024)))
                .containsExactly(2L, 0L, 2L, 0L, 2L, 0L, 2L, 0L, 100L);
        time.advanceSeconds(4);
        assertThat(granted("192.0.2.1", 1024)).isOne();
    }

    @Test
    void aClockThatIsSetBackDoesNotSilenceThePort() {
        assertThat(granted("192.0.2.1", 1024)).isEqualTo(2);
        time.skip(Duration.ofHours(-1));
        assertThat(granted("198.51.100.1", 1024)).isEqualTo(2);
    }

    @Test
    void tinyRepliesAreNotNearlyFree() {
        assertThat(granted("192.0.2.1", 6)).isEqualTo(2048 / ReplyBudget.LEAST_COST);
    }

    @Test
    void onlyTheSameSocketWithinAMomentIsARepeat() {
        assertThat(Stream.of(1, 1, 1, 2).map(this::repeats)).containsExactly(false, true, true, false);
        time.advance(Duration.ofMillis(200));
        assertThat(repeats(1)).isFalse();
    }

    private boolean repeats(int port) {
        return budget.isRepeat(IpAddresses.parse("192.0.2.1:" + port).orElseThrow());
    }

    private long granted(String ip, int bytes) {
        return IntStream.range(0, 100)
                .filter(i -> budget.trySpend(IpAddresses.parseIp(ip).orElseThrow(), bytes))
                .count();
    }
}
