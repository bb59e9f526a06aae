package dev.rejoin.natneg.adapter.relay;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Function;

/** One game's meters, looked up once and not for each datagram. */
record RelayMeters(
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
        return new RelayMeters(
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
