package dev.rejoin.gateway.front;

import dev.rejoin.gateway.route.Routes;
import dev.rejoin.gateway.route.Visit;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.hop.RequestLog;
import dev.rejoin.platform.live.App;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts, times and logs what passes the gateway. No tag takes its value from a client. */
@Component
class RequestMeters {
    private static final Duration[] BUCKETS = IntStream.of(1, 5, 10, 25, 50, 100, 250, 1000, 5000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry meters;
    private final Map<Key, Timer> timers = new ConcurrentHashMap<>();

    private record Key(String game, App service, int status) {}

    RequestMeters(MeterRegistry meters) {
        this.meters = meters;
    }

    void answered(Visit visit, int code, long nanos) {
        if (RequestLog.isOn()) {
            RequestLog.answered(
                    App.GATEWAY,
                    visit.requestId(),
                    gameOf(visit),
                    visit.route().method() + " " + visit.route().template(),
                    code,
                    nanos);
        }
        // A poll is meant to take long.
        if (!visit.route().equals(Routes.EVENTS)) {
            timers.computeIfAbsent(new Key(gameOf(visit), visit.route().owner(), code), this::timer)
                    .record(nanos, TimeUnit.NANOSECONDS);
        }
    }

    void refused(@Nullable Visit visit, Code code) {
        meters.counter("rejoin.gateway.refusals", "game", gameOf(visit), "code", code.wireName())
                .increment();
    }

    private Timer timer(Key key) {
        return Timer.builder("rejoin.requests")
                .tags("game", key.game(), "service", key.service().id(), "status", Integer.toString(key.status()))
                .serviceLevelObjectives(BUCKETS)
                .register(meters);
    }

    private static String gameOf(@Nullable Visit visit) {
        return visit == null || visit.game() == null ? "" : visit.game().id();
    }
}
