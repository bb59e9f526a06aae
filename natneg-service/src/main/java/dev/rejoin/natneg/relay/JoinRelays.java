package dev.rejoin.natneg.relay;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.natneg.join.JoinSides;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.EventSender;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Gives each accepted join one relay, whichever replicas its two sides ask. */
@Service
public class JoinRelays {

    private static final int LOCKS = 64;

    private final GameCatalogue catalogue;
    private final LiveTable<Allocation> allocations;
    private final JoinSides sides;
    private final RelayPool pool;
    private final ReplicaLeases replicas;
    private final EventSender events;
    private final RateLimiter limiter;
    private final List<Object> locks = Stream.generate(Object::new).limit(LOCKS).toList();

    /** What one side needs to use the relay. */
    public record Access(String address, String ticket) {}

    /** Keyed by the join's id. The host's ticket comes first. */
    record Allocation(String relay, String replica, RelayAddresses addresses, int port, List<String> tickets) {
        Access access(InetAddress ip, boolean host) {
            return new Access(IpAddresses.format(ip, port), tickets.get(host ? 0 : 1));
        }
    }

    JoinRelays(
            LiveTables tables,
            JoinSides sides,
            RelayPool pool,
            ReplicaLeases replicas,
            EventSender events,
            RateLimiter limiter,
            GameCatalogue catalogue) {
        this.allocations = tables.lasting("relays", Allocation.class);
        this.sides = sides;
        this.pool = pool;
        this.replicas = replicas;
        this.events = events;
        this.limiter = limiter;
        this.catalogue = catalogue;
    }

    @Scheduled(initialDelay = 30, fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void forgetDeadReplicas() {
        replicas.removeDead();
        Independently.forEach(catalogue.inUse(), this::forgetOrphans);
    }

    public Access request(Caller caller, String join, InetAddress reachedAt) {
        caller.takePerSession(limiter, Rate.RELAY_REQUESTS_PER_SESSION);
        JoinSides.Side side = sides.require(caller, join);
        Allocation allocation;
        // Both sides usually ask at once. On one replica, that should not take a second port even for a moment.
        synchronized (locks.get(Math.floorMod(join.hashCode(), LOCKS))) {
            allocation =
                    allocations.get(caller.game(), join).filter(this::works).orElseGet(() -> allocate(caller, join));
        }
        events.toSessions(
                caller.game(),
                List.of(side.otherSession()),
                Event.of("nat.relay")
                        .with("join", join)
                        .with("relay", allocation.access(allocation.addresses().forAnyone(reachedAt), !side.host()))
                        .once("relay/" + allocation.relay()));
        return allocation.access(allocation.addresses().forPlayer(caller.address(), reachedAt), side.host());
    }

    private Allocation allocate(Caller caller, String join) {
        Game game = caller.game();
        TicketAdmission admission = new TicketAdmission();
        RelayAddresses addresses = pool.addresses();
        replicas.renew();
        RelayPool.Relay relay = pool.open(
                new RelayPool.Payer(game, caller.accountId(), caller.address()),
                admission,
                idle -> allocations.update(
                        game,
                        join,
                        current -> current != null && current.relay().equals(idle.id()) ? null : current));
        Allocation ours = new Allocation(
                relay.id(), replicas.self(), addresses, relay.socket().port(), admission.tickets());
        // If this fails, the write may still have been made, so the relay is left to its idle timeout.
        Allocation winner = requireNonNull(allocations
                .update(game, join, current -> current != null && works(current) ? current : ours)
                .after());
        if (!winner.equals(ours)) {
            pool.release(relay);
        }
        return winner;
    }

    private boolean works(Allocation allocation) {
        return allocation.replica().equals(replicas.self())
                ? pool.isOpen(allocation.relay())
                : replicas.isAlive(allocation.replica());
    }

    /** It starts from the allocations, as a cluster can lose a dead replica's lease and keep them. */
    private void forgetOrphans(Game game) {
        allocations.list(game).stream()
                .collect(Collectors.groupingBy(entry -> entry.value().replica()))
                .forEach((replica, entries) -> {
                    if (replicas.isGone(replica)) {
                        entries.forEach(entry -> allocations.removeIfUnchanged(game, entry));
                    }
                });
    }
}
