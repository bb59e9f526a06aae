package dev.rejoin.platform.admin;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/**
 * Checks something that an application needs. Anyone may ask for health, so a finding is kept for a second. Actuator's
 * own cache would not do: it leaves out groups, and lets every caller wait for a dependency that has stalled.
 */
public final class CachedHealthIndicator implements HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(CachedHealthIndicator.class);
    private static final Duration KEPT_FOR = Duration.ofSeconds(1);

    private final String name;
    private final Clock clock;
    private final Check check;
    private final ReentrantLock checking = new ReentrantLock();
    private Instant checkedAt = Instant.MIN;
    private volatile Health finding = Health.up().build();
    private volatile boolean reached;

    /** Throws, within seconds, if the dependency does not answer. */
    @FunctionalInterface
    public interface Check {
        void run() throws Exception;
    }

    /** The dependency answers, but fails at some work. That must not keep a replica from becoming ready. */
    public static final class Impaired extends Exception {
        private static final long serialVersionUID = 1;

        public Impaired(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }

    public CachedHealthIndicator(String name, Clock clock, Check check) {
        this.name = name;
        this.clock = clock;
        this.check = check;
    }

    /** While one caller waits for a stalled dependency, the others get the last finding, so no probe queues. */
    @Override
    public Health health() {
        if (checking.tryLock()) {
            try {
                checkIfStale();
            } finally {
                checking.unlock();
            }
        }
        return finding;
    }

    /** Waits for a check that is under way, as Actuator may ask for readiness and for the dependency at once. */
    boolean wasReached() {
        if (!reached) {
            checking.lock();
            try {
                checkIfStale();
            } finally {
                checking.unlock();
            }
        }
        return reached;
    }

    private void checkIfStale() {
        if (Duration.between(checkedAt, clock.instant()).abs().compareTo(KEPT_FOR) >= 0) {
            finding = check();
            checkedAt = clock.instant();
        }
    }

    private Health check() {
        try {
            check.run();
            reached = true;
            return Health.up().build();
        } catch (Exception e) {
            if (finding.getStatus().equals(Status.UP)) {
                log.warn("The health check '{}' fails: {}", name, e.getMessage());
            }
            if (e instanceof Impaired) {
                reached = true;
            }
            return Health.down()
                    .withDetail("error", String.valueOf(e.getMessage()))
                    .build();
        }
    }
}
