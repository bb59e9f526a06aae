package dev.rejoin.lobby.adapter.quake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.IpAddresses;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProbeQueueTest {
    private final ProbeQueue<InetSocketAddress> queue = new ProbeQueue<>(5, 2, 10);

    @Test
    void aFloodInOneNameLeavesRoomAndATurnForOthers() {
        assertThat(IntStream.range(1, 100).filter(port -> offer(1, port))).hasSize(10);
        assertThat(offer(2, 1)).isTrue();
        assertThat(started()).containsExactly(at(1, 1), at(2, 1), at(1, 2));
        queue.finished(at(1, 1));
        assertThat(started()).containsExactly(at(1, 3));
    }

    @Test
    void aFloodInManyNamesIsBounded() {
        assertThat(IntStream.range(1, 100).filter(host -> offer(host, 1))).hasSize(20);
        assertThat(started()).hasSize(5);
    }

    @Property(seed = "5", tries = 100)
    void eachTargetIsAskedOnceAndNothingIsLeft(@ForAll List<Byte> picks) {
        ProbeQueue<InetSocketAddress> fresh = new ProbeQueue<>(3, 2, 1000);
        List<InetSocketAddress> targets =
                picks.stream().map(pick -> at(pick & 3, (pick >> 2) & 7)).toList();
        targets.forEach(target -> fresh.offer(target, target));
        List<InetSocketAddress> asked = new ArrayList<>();
        for (List<InetSocketAddress> round = started(fresh); !round.isEmpty(); round = started(fresh)) {
            assertThat(round).hasSizeLessThanOrEqualTo(3);
            round.forEach(fresh::finished);
            asked.addAll(round);
        }
        assertThat(asked).containsExactlyInAnyOrderElementsOf(Set.copyOf(targets));
        assertThat(fresh.size()).isZero();
    }

    private boolean offer(int host, int port) {
        return queue.offer(at(host, port), at(host, port));
    }

    private List<InetSocketAddress> started() {
        return started(queue);
    }

    private static List<InetSocketAddress> started(ProbeQueue<InetSocketAddress> from) {
        return Stream.generate(from::next)
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }

    private static InetSocketAddress at(int host, int port) {
        return IpAddresses.parse("192.0.2." + host + ":" + port).orElseThrow();
    }
}
