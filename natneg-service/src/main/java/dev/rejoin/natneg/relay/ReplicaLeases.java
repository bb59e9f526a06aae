package dev.rejoin.natneg.relay;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.Subscription;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.platform.time.Subscriptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.stereotype.Component;

/** Which replicas are alive. Each holds a lease on the backplane, and renews it until its last relay has finished. */
@Component
final class ReplicaLeases {
    private static final Logger log = LoggerFactory.getLogger(ReplicaLeases.class);
    private static final Records.Table LEASES = new Records.Table("*", "relay-replicas");
    private static final Duration RENEWAL_PERIOD = Duration.ofSeconds(1);
    private static final Duration LEASE = Duration.ofSeconds(5);

    /** A replica that only lost the backplane for a while gets this long to come back. */
    private static final Duration BURIAL_DELAY = Duration.ofSeconds(20);

    private final String self = Ids.random();
    private final Records records;
    private final Clock clock;

    ReplicaLeases(Backplane backplane, Clock clock, Subscriptions subscriptions, TaskScheduler scheduler) {
        this.records = backplane.records();
        this.clock = clock;
        // Not @Scheduled, which would end when the drain begins.
        subscriptions.add(() -> Subscription.of(scheduler.scheduleWithFixedDelay(this::renew, RENEWAL_PERIOD)));
        subscriptions.add(() -> this::resign);
    }

    String self() {
        return self;
    }

    boolean isAlive(String replica) {
        return lease(replica)
                .filter(lease -> lease.deadline().isAfter(clock.instant()))
                .isPresent();
    }

    /** Also mends a lease that was lost. */
    void renew() {
        Instant until = clock.instant().plus(LEASE);
        if (Await.result(records.replace(LEASES, self, Records.ABSENT, "{}", until)) == Records.ABSENT) {
            Await.result(records.extend(LEASES, self, until));
        }
    }

    /** Forgets each dead replica, once what it left behind has been cleared. */
    void buryDead(Consumer<String> clear) {
        for (Records.Stored lease :
                Await.result(records.due(LEASES, clock.instant().minus(BURIAL_DELAY)))) {
            if (!lease.key().equals(self)) {
                clear.accept(lease.key());
                Await.result(records.replace(LEASES, lease.key(), lease.version(), null, Records.NEVER));
            }
        }
    }

    private void resign() {
        try {
            lease(self)
                    .ifPresent(
                            lease -> Await.result(records.replace(LEASES, self, lease.version(), "{}", Instant.EPOCH)));
        } catch (Refusal e) {
            log.debug("The lease is left to run out", e);
        }
    }

    private Optional<Records.Stored> lease(String replica) {
        return Await.result(records.get(LEASES, List.of(replica))).stream().findFirst();
    }
}
