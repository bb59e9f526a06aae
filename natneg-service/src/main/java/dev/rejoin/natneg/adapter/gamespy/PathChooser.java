package dev.rejoin.natneg.adapter.gamespy;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.natneg.adapter.gamespy.NegotiationProperties.RelayPolicy;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Decides what two complete sides are told: each other's address, or a relay's. */
@Service
class PathChooser {

    private static final Logger log = LoggerFactory.getLogger(PathChooser.class);

    private final RelayPolicy policy;
    private final ListedHostFinder hostFinder;
    private final DirectAttempts attempts;
    private final CookieRelays relays;
    private final MeterRegistry meters;

    /** @param undo for a plan that another replica's overtook */
    record Plan(Negotiation.Outcome outcome, String label, Runnable undo) {}

    PathChooser(
            NegotiationProperties properties,
            ListedHostFinder hostFinder,
            DirectAttempts attempts,
            CookieRelays relays,
            MeterRegistry meters) {
        this.policy = properties.relayPolicy();
        this.hostFinder = hostFinder;
        this.attempts = attempts;
        this.relays = relays;
        this.meters = meters;
    }

    Plan plan(int cookie, Negotiation negotiation) {
        NegotiationSide first = negotiation.side(0);
        NegotiationSide second = negotiation.side(1);
        ListedHostFinder.Listing listing = hostFinder
                .of(cookie, negotiation.game())
                .filter(found -> found.isBetween(first, second))
                .findFirst()
                .orElse(null);
        if (listing == null) {
            return direct(first, second, null, "unlisted");
        }
        String attempt = DirectAttempts.keyOf(listing.game(), first, second);
        if (policy == RelayPolicy.NEVER
                || (policy == RelayPolicy.AUTO && first.canReach(second) && !attempts.seemsToHaveFailed(attempt))) {
            return direct(first, second, attempt, "direct");
        }
        try {
            InetAddress payer = IpAddresses.parseIp(listing.cookie().senderIp()).orElseThrow();
            CookieRelays.Opened relay = relays.open(listing.game(), payer, cookie, List.of(first, second));
            return new Plan(new Negotiation.Outcome(relay.addresses(), true, null), "relayed", relay.release());
        } catch (Refusal refusal) {
            log.debug("A negotiation goes on without a relay", refusal);
            return direct(first, second, attempt, "no-relay");
        }
    }

    /** The plan has become the negotiation's outcome. */
    void chosen(Plan plan) {
        meters.counter("rejoin.natneg.pairs", "path", plan.label()).increment();
        Optional.ofNullable(plan.outcome().attempt()).ifPresent(attempts::began);
    }

    void reported(Negotiation.Outcome outcome, boolean connected) {
        Optional.ofNullable(outcome.attempt()).ifPresent(attempt -> attempts.ended(attempt, connected));
        String path = outcome.relayed() ? "relayed" : "direct";
        meters.counter("rejoin.natneg.reports", "path", path, "result", connected ? "connected" : "failed")
                .increment();
    }

    private static Plan direct(NegotiationSide first, NegotiationSide second, @Nullable String attempt, String label) {
        return new Plan(
                new Negotiation.Outcome(
                        List.of(second.playing().source(), first.playing().source()), false, attempt),
                label,
                () -> {});
    }
}
