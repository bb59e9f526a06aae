package dev.rejoin.platform.live;

import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.time.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Knows for how long an application has been reachable, so that our own downtime expires nobody. */
public final class Uptime {
    private static final Duration BEAT = Duration.ofSeconds(3);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

    private final Backplane backplane;
    private final Clock clock;

    record Run(Instant since, Instant lastBeat) {
        boolean goesOnAt(Instant now) {
            return !now.isAfter(lastBeat.plus(LONGEST_SILENCE));
        }
    }

    public Uptime(Backplane backplane, Clock clock) {
        this.backplane = backplane;
        this.clock = clock;
    }

    /** Reports a replica of the application as up for as long as the jobs run. */
    public void report(App app, Jobs jobs) {
        jobs.every("uptime", BEAT, () -> {
            Instant now = clock.instant();
            runOf(app)
                    .update(last -> new Run(
                            last.filter(run -> run.goesOnAt(now))
                                    .map(Run::since)
                                    .orElse(now),
                            now));
        });
    }

    /** Whether some replica of the application has been up all through the last period. */
    public boolean covers(App app, Duration period) {
        Instant now = clock.instant();
        return runOf(app)
                .get()
                .filter(run -> run.goesOnAt(now) && !run.since().plus(period).isAfter(now))
                .isPresent();
    }

    private SharedValue<Run> runOf(App app) {
        return new SharedValue<>(backplane, "uptime-" + app.id(), Run.class);
    }
}
