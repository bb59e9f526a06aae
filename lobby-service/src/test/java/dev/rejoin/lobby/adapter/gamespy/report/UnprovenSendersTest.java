package dev.rejoin.lobby.adapter.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.ManualTime;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnprovenSendersTest {
    @Test
    void aFloodPushesOutTheOldestAndNeverTheNewest() {
        ManualTime time = new ManualTime();
        UnprovenSenders<Integer> unprovenSenders = new UnprovenSenders<>(time);
        IntStream.rangeClosed(0, UnprovenSenders.MOST).forEach(i -> unprovenSenders.put(address(i), i));
        assertThat(unprovenSenders.get(address(0))).isEmpty();
        assertThat(unprovenSenders.get(address(UnprovenSenders.MOST))).contains(UnprovenSenders.MOST);
        assertThat(unprovenSenders.expire()).isEmpty();
        time.advance(UnprovenSenders.TIMEOUT);
        assertThat(unprovenSenders.expire()).startsWith(1).hasSize(100);
        assertThat(unprovenSenders.get(address(UnprovenSenders.MOST))).isEmpty();
    }

    private static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
