package dev.rejoin.natneg.adapter.gamespy;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.NatCookie;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.limit.Limits;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Pairs the two sides of a cookie, whichever replicas their inits reach. */
@Service
class Negotiations {
    private final NegotiationRecords<Negotiation> negotiationRecords;
    private final LiveTopic<Integer> decided;
    private final GameCatalogue catalogue;
    private final Sanctions sanctions;
    private final ListedHostFinder hostFinder;
    private final PathChooser paths;
    private final DirectAttempts attempts;
    private final MeterRegistry meters;
    private final Clock clock;
    private final int limit;

    Negotiations(
            Backplane backplane,
            LiveTopics topics,
            GameCatalogue catalogue,
            ListedHostFinder hostFinder,
            PathChooser paths,
            DirectAttempts attempts,
            Limits limits,
            MeterRegistry meters,
            Clock clock,
            Sanctions sanctions) {
        this.sanctions = sanctions;
        this.negotiationRecords = new NegotiationRecords<>(
                "natneg-negotiations", Negotiation.class, Negotiation::expiresAt, backplane, clock);
        this.decided = topics.topic("natneg-decided", Integer.class);
        this.catalogue = catalogue;
        this.hostFinder = hostFinder;
        this.paths = paths;
        this.attempts = attempts;
        this.meters = meters;
        this.clock = clock;
        this.limit = limits.of(Limit.GAMESPY_NEGOTIATIONS);
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        negotiationRecords.sweep();
    }

    /** Tells of each cookie that gets its outcome, on any replica, at best effort. */
    void whenDecided(Consumer<Integer> listener) {
        decided.listen(listener);
    }

    /** By {@link NatCookie#key}. */
    Map<String, Negotiation> current(Collection<Integer> cookies) {
        return negotiationRecords.getAll(
                cookies.stream().map(NatCookie::key).distinct().toList());
    }

    /** Records an init, or throws a {@link Refusal}. */
    void heard(int cookie, String gamename, ReceivedInit init) {
        String game = gamename.isEmpty() ? null : admit(gamename, init).id();
        Instant now = clock.instant();
        LiveTable.Change<Negotiation> change = negotiationRecords.update(
                NatCookie.key(cookie), held -> (held != null ? held : begin(cookie, game, now)).with(init, game, now));
        if (change.changed()) {
            decideIfDue(cookie, requireNonNull(change.after()));
        }
    }

    void decideIfDue(int cookie, Negotiation negotiation) {
        if (!negotiation.needsOutcome()) {
            return;
        }
        PathChooser.Plan plan = paths.plan(cookie, negotiation);
        // If this fails, the write may still have been made, so a relay is left to its idle timeout.
        if (!negotiationRecords
                .update(
                        NatCookie.key(cookie),
                        held -> negotiation.equals(held) ? negotiation.with(plan.outcome()) : held)
                .changed()) {
            plan.undo().run();
            return;
        }
        meters.counter("rejoin.natneg.pairs", "path", plan.label()).increment();
        String attempt = plan.outcome().attempt();
        if (attempt != null) {
            attempts.began(attempt);
        }
        Await.result(decided.publish(cookie));
    }

    /** Only a side's own report counts. */
    void reported(int cookie, int index, InetAddress from, boolean connected) {
        negotiationRecords
                .get(NatCookie.key(cookie))
                .filter(negotiation -> negotiation.side(index).ips().contains(from))
                .map(Negotiation::outcome)
                .ifPresent(outcome -> {
                    String attempt = outcome.attempt();
                    if (attempt != null) {
                        attempts.ended(attempt, connected);
                    }
                    meters.counter(
                                    "rejoin.natneg.reports",
                                    "path",
                                    outcome.relayed() ? "relayed" : "direct",
                                    "result",
                                    connected ? "connected" : "failed")
                            .increment();
                });
    }

    private Game admit(String gamename, ReceivedInit init) {
        Game game = catalogue
                .byGamename(gamename)
                .orElseThrow(() -> new Refusal(ErrorCode.UNKNOWN_GAME, "No game has this gamename."));
        sanctions.requireWelcome(game, init.ip());
        return game;
    }

    /** Forged inits can fill the ledger, so a cookie that came through the list server always finds room. */
    private Negotiation begin(int cookie, @Nullable String game, Instant now) {
        if (negotiationRecords.count() >= limit
                && hostFinder.of(cookie, game).findAny().isEmpty()) {
            throw new Refusal(
                    ErrorCode.RATE_LIMITED, "The limit " + Limits.setting(Limit.GAMESPY_NEGOTIATIONS) + " is reached.");
        }
        return new Negotiation(game, now, List.of(), null);
    }
}
