package dev.rejoin.natneg.relay;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** One game's meters, looked up once and not for each datagram. */
record RelayMeters(
        AtomicInteger open,
        Counter bytes,
        Counter forwarded,
        Counter binding,
        Counter junk,
        Counter oversized,
        Counter unpaired,
        Counter rateLimited,
        Counter unsent) {
    static RelayMeters of(MeterRegistry meters, String game) {
        Function<String, Counter> datagrams =
                outcome -> meters.counter("rejoin.relay.datagrams", "game", game, "outcome", outcome);
        AtomicInteger open = new AtomicInteger();
        meters.gauge("rejoin.relay.open", Tags.of("game", game), open);
        return new RelayMeters(
                open,
                meters.counter("rejoin.relay.bytes", "game", game),
                datagrams.apply("forwarded"),
                datagrams.apply("binding"),
                datagrams.apply("junk"),
                datagrams.apply("oversized"),
                datagrams.apply("unpaired"),
                datagrams.apply("rate-limited"),
                datagrams.apply("unsent"));
    }
}
