package dev.rejoin.natneg.adapter.gamespy;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.gamespy.NatCookie;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.RecordTable;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Pairs the two sides of a cookie, whichever replicas their inits reach. */
@Service
class Negotiations {
    /** Half of what a game waits, so that it learns the cause. */
    static final Duration PARTNER_TIMEOUT = Duration.ofSeconds(30);

    /** As this replica last wrote them. A game does not repeat an init that was acked, so only these can. */
    private final Map<Integer, Negotiation> undecided = new ConcurrentHashMap<>();

    private final RecordTable<Negotiation> table;
    private final LiveTopic<Integer> decided;
    private final ListedHostFinder hostFinder;
    private final PathChooser paths;
    private final Clock clock;
    private final int limit;

    Negotiations(
            Backplane backplane,
            LiveTopics topics,
            ListedHostFinder hostFinder,
            PathChooser paths,
            Limits limits,
            Clock clock) {
        this.table = RecordTable.deploymentWide(
                backplane, "natneg-negotiations", Negotiation.class, Negotiation::expiresAt, clock);
        this.decided = topics.topic("natneg-decided", Integer.class);
        this.decided.listen(undecided::remove);
        this.hostFinder = hostFinder;
        this.paths = paths;
        this.clock = clock;
        this.limit = limits.of(Limit.GAMESPY_NEGOTIATIONS);
    }

    @Scheduled(initialDelay = 10, fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        table.removeDue(clock.instant());
    }

    /** Tells of each cookie that gets its outcome, on any replica, at best effort. */
    void whenDecided(Consumer<Integer> listener) {
        decided.listen(listener);
    }

    /** By {@link NatCookie#key}. */
    Map<String, Negotiation> current(Collection<Integer> cookies) {
        return table.getAll(cookies.stream().map(NatCookie::key).distinct().toList()).stream()
                .collect(Collectors.toMap(LiveTable.Entry::key, LiveTable.Entry::value));
    }

    /** Records an init, or throws a {@link Refusal}. */
    void heard(int cookie, @Nullable String game, ReceivedInit init) {
        Instant now = clock.instant();
        LiveTable.Change<Negotiation> change = table.update(NatCookie.key(cookie), held -> {
            Negotiation known = held != null ? held : begin(cookie, game, now);
            return known.withLostOf(undecided.getOrDefault(cookie, known)).with(init, game, now);
        });
        Negotiation after = requireNonNull(change.after());
        if (change.changed()) {
            // A game's inits are heard on several threads. A second try has a start of its own.
            undecided.merge(
                    cookie,
                    after,
                    (old, latest) -> old.startedAt().equals(latest.startedAt()) ? latest.withLostOf(old) : latest);
            decideIfDue(cookie, after);
        }
    }

    boolean canRestore(int cookie) {
        return undecided.containsKey(cookie);
    }

    /** Writes again what the backplane has lost. On a cluster that may be with another game's shard. */
    void restoreLost() {
        Instant oldest = clock.instant().minus(PARTNER_TIMEOUT);
        undecided.values().removeIf(copy -> copy.startedAt().isBefore(oldest));
        if (undecided.isEmpty()) {
            return;
        }
        Map<Integer, Negotiation> copies = Map.copyOf(undecided);
        Map<String, Negotiation> stored = current(copies.keySet());
        copies.forEach((cookie, copy) -> {
            Negotiation found = stored.get(NatCookie.key(cookie));
            if (found != null && found.outcome() != null) {
                undecided.remove(cookie, copy);
            } else if (found == null || !found.withLostOf(copy).equals(found)) {
                table.update(NatCookie.key(cookie), held -> held == null ? copy : held.withLostOf(copy));
            }
        });
    }

    void decideIfDue(int cookie, Negotiation negotiation) {
        if (!negotiation.needsOutcome()) {
            return;
        }
        PathChooser.Plan plan = paths.plan(cookie, negotiation);
        // If this fails, the write may still have been made, so a relay is left to its idle timeout.
        if (!table.update(
                        NatCookie.key(cookie),
                        held -> negotiation.equals(held) ? negotiation.with(plan.outcome()) : held)
                .changed()) {
            plan.undo().run();
            return;
        }
        paths.chosen(plan);
        Await.result(decided.publish(cookie));
    }

    /** Only a side's own report counts. */
    void reported(int cookie, int index, InetAddress from, boolean connected) {
        table.get(NatCookie.key(cookie))
                .filter(negotiation -> negotiation.side(index).ips().contains(from))
                .map(Negotiation::outcome)
                .ifPresent(outcome -> paths.reported(outcome, connected));
    }

    /** Forged inits can fill the table, so a cookie that came through the list server always finds room. */
    private Negotiation begin(int cookie, @Nullable String game, Instant now) {
        if (table.count() >= limit && hostFinder.of(cookie, game).findAny().isEmpty()) {
            throw new Refusal(
                    ErrorCode.RATE_LIMITED, "The limit " + Limits.setting(Limit.GAMESPY_NEGOTIATIONS) + " is reached.");
        }
        return new Negotiation(game, now, List.of(), null);
    }
}
