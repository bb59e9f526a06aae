package dev.rejoin.natneg.relay;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.live.RecordTable;
import dev.rejoin.platform.time.Subscriptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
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
        return leases.get(replica).isPresent();
    }

    /** Also takes a lease that was lost again. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void renew() {
        leases.update(self, held -> new Lease(clock.instant().plus(LEASE)));
    }

    /** Forgets each dead replica, once what it left behind has been cleared. */
    void removeDead(Consumer<String> clear) {
        for (LiveTable.Entry<Lease> lease : leases.due(clock.instant().minus(GRACE_PERIOD))) {
            if (!lease.key().equals(self)) {
                clear.accept(lease.key());
                leases.removeIfUnchanged(lease);
            }
        }
    }

    private void resign() {
        try {
            leases.update(self, held -> held == null ? null : new Lease(Instant.EPOCH));
        } catch (Refusal e) {
            log.debug("The lease is left to run out", e);
        }
    }
}
