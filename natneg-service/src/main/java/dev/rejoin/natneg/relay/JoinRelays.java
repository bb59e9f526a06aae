package dev.rejoin.natneg.relay;

import static java.util.Objects.requireNonNull;

import dev.rejoin.natneg.join.JoinSides;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.Events;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.time.Jobs;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Gives each accepted join one relay, whichever replicas its two sides ask. */
@Service
class JoinRelays {

    private static final Duration BURIAL_PERIOD = Duration.ofSeconds(30);

    private static final int LOCKS = 64;

    private final LiveTable<Allocation> allocations;
    private final JoinSides sides;
    private final RelayPool pool;
    private final Replicas replicas;
    private final Events events;
    private final RateLimiter limiter;
    private final List<Object> locks = Stream.generate(Object::new).limit(LOCKS).toList();

    /** What one side needs to use the relay. */
    record Access(String address, String ticket) {}

    /** Keyed by the join's id. The host's ticket comes first. */
    record Allocation(String relay, String replica, RelayAddresses addresses, int port, List<String> tickets) {
        Access access(InetAddress ip, boolean host) {
            return new Access(Addresses.format(ip, port), tickets.get(host ? 0 : 1));
        }
    }

    JoinRelays(
            LiveTables tables,
            JoinSides sides,
            RelayPool pool,
            Replicas replicas,
            Events events,
            RateLimiter limiter,
            GameCatalogue catalogue,
            Jobs jobs) {
        this.allocations = tables.lasting("relays", Allocation.class);
        this.sides = sides;
        this.pool = pool;
        this.replicas = replicas;
        this.events = events;
        this.limiter = limiter;
        jobs.every(
                "dead-relays",
                BURIAL_PERIOD,
                () -> replicas.buryDead(dead -> catalogue.all().forEach(game -> forgetAll(game, dead))));
    }

    Access request(Caller caller, String join, InetAddress reachedAt) {
        caller.takePerSession(limiter, Rate.RELAY_REQUESTS_PER_SESSION);
        JoinSides.Place place = sides.require(caller, join);
        Allocation allocation;
        // Both sides usually ask at once. On one replica, that should not take a second port even for a moment.
        synchronized (locks.get(Math.floorMod(join.hashCode(), LOCKS))) {
            allocation =
                    allocations.get(caller.game(), join).filter(this::works).orElseGet(() -> allocate(caller, join));
        }
        events.toSessions(
                List.of(place.otherSession()),
                Event.of("nat.relay")
                        .with("join", join)
                        .with("relay", allocation.access(allocation.addresses().forAnyone(reachedAt), !place.host()))
                        .once("relay/" + allocation.relay()));
        return allocation.access(allocation.addresses().forPlayer(caller.address(), reachedAt), place.host());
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
                relay.id(), replicas.self(), addresses, relay.port().number(), admission.tickets());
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

    private void forgetAll(Game game, String replica) {
        for (LiveTable.Entry<Allocation> entry : allocations.list(game)) {
            if (entry.value().replica().equals(replica)) {
                allocations.removeIfUnchanged(game, entry);
            }
        }
    }
}
