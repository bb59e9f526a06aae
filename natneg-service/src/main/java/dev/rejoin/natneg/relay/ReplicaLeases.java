package dev.rejoin.natneg.relay;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.live.RecordTable;
import dev.rejoin.platform.time.Subscriptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Which replicas are alive. Each holds a lease on the backplane, and renews it until its last relay has finished. */
@Component
final class ReplicaLeases {
    private static final Logger log = LoggerFactory.getLogger(ReplicaLeases.class);
    private static final Duration LEASE = Duration.ofSeconds(5);

    /** A replica that only lost the backplane for a while gets this long to come back. */
    private static final Duration GRACE_PERIOD = Duration.ofSeconds(20);

    private final String self = Ids.random();
    private final RecordTable<Lease> leases;
    private final Clock clock;
    private volatile boolean everHeld;

    /** When this replica last found its own lease gone. The others' may have gone with it, while their relays go on. */
    private volatile Instant lostAt = Instant.MIN;

    record Lease(Instant until) {}

    ReplicaLeases(Backplane backplane, Clock clock, Subscriptions subscriptions) {
        this.leases = RecordTable.deploymentWide(backplane, "relay-replicas", Lease.class, Lease::until, clock);
        this.clock = clock;
        subscriptions.add(() -> this::resign);
    }

    String self() {
        return self;
    }

    boolean isAlive(String replica) {
        return leases.get(replica).isPresent() || wasLostWithin(LEASE);
    }

    /** Whether it has been dead for so long that what it left behind may be cleared. */
    boolean isGone(String replica) {
        return !leases.has(replica) && !wasLostWithin(GRACE_PERIOD);
    }

    /** Also takes a lease that was lost again. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void renew() {
        leases.update(self, held -> {
            if (held == null && everHeld) {
                lostAt = clock.instant();
            }
            return new Lease(clock.instant().plus(LEASE));
        });
        everHeld = true;
    }

    void removeDead() {
        leases.removeDue(clock.instant().minus(GRACE_PERIOD));
    }

    /** It renews first, as that is what finds a loss. */
    private boolean wasLostWithin(Duration period) {
        renew();
        return clock.instant().isBefore(lostAt.plus(period));
    }

    private void resign() {
        try {
            leases.update(self, held -> held == null ? null : new Lease(Instant.EPOCH));
        } catch (Refusal e) {
            log.debug("The lease is left to run out", e);
        }
    }
}
