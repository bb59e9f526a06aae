package dev.rejoin.lobby.gamespy.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.ManualTime;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitingTest {
    @Test
    void aFloodPushesOutTheOldestAndNeverTheNewest() {
        ManualTime time = new ManualTime();
        Waiting<Integer> waiting = new Waiting<>(time);
        IntStream.rangeClosed(0, Waiting.MOST).forEach(i -> waiting.put(address(i), i));
        assertThat(waiting.get(address(0))).isEmpty();
        assertThat(waiting.get(address(Waiting.MOST))).contains(Waiting.MOST);
        assertThat(waiting.expire()).isEmpty();
        time.advance(Waiting.PATIENCE);
        assertThat(waiting.expire()).startsWith(1).hasSize(100);
        assertThat(waiting.get(address(Waiting.MOST))).isEmpty();
    }

    private static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
