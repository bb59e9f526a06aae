package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.lobby.state.IdempotentIds;
import dev.rejoin.lobby.state.SessionBound;
import dev.rejoin.lobby.state.SessionEndNotifier;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The rules for servers that a session hosts. */
@Component
public class HostingService implements SessionBound {
    private final ServerList list;
    private final HostedServerFactory factory;
    private final SessionEndNotifier sessionEnds;
    private final Limits limits;
    private final RateLimiter limiter;
    private final FragReports frags;
    private final SignedHeartbeatService signedHeartbeats;

    /** For the host alone. No other answer has the key. */
    public record Listed(@JsonUnwrapped ServerView server, String heartbeatKey) {}

    HostingService(
            ServerList list,
            HostedServerFactory factory,
            SessionEndNotifier sessionEnds,
            Limits limits,
            RateLimiter limiter,
            FragReports frags,
            SignedHeartbeatService signedHeartbeats) {
        this.list = list;
        this.factory = factory;
        this.sessionEnds = sessionEnds;
        this.limits = limits;
        this.limiter = limiter;
        this.frags = frags;
        this.signedHeartbeats = signedHeartbeats;
        sessionEnds.watch(this);
    }

    public Listed register(Caller caller, ServerRegistration registration, @Nullable RequestKey key) {
        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
        ListedServer server =
                list.add(caller.game(), factory.registered(caller, IdempotentIds.of(caller, key), registration));
        sessionEnds.confirm(caller, this);
        return new Listed(server.view(), signedHeartbeats.keyOf(requireNonNull(server.host())));
    }

    /**
     * Keeps a server listed, and takes over the host's present name and IP address. All that stands even if its frags
     * cannot be recorded, which is then refused.
     *
     * @param cleared the fields to leave without a value
     */
    public ServerView heartbeat(Caller caller, String id, Heartbeat heartbeat, Set<String> cleared) {
        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
        ListedServer server = list.update(
                        caller.game(), id, current -> factory.afterHeartbeat(caller, current, heartbeat, cleared))
                .orElseThrow(() -> ServerList.notListed(id));
        frags.deliver(caller.game(), server, heartbeat);
        return server.view();
    }

    public void delist(Caller caller, String id) {
        list.require(caller.game(), id).requireHostedBy(caller.session());
        list.remove(caller.game(), id);
    }

    /** Lets a server's roster name a player whose join was accepted. */
    public void admit(Game game, String id, ServerRoster.Admission admission) {
        int maxAbsent = limits.of(Limit.SERVER_PLAYERS);
        list.update(game, id, server -> {
                    int hostId = requireNonNull(server.host()).player().id();
                    return server.with(server.roster().admit(admission, hostId, maxAbsent));
                })
                .ifPresent(server -> frags.admitted(game, server));
    }

    @Override
    public Stream<String> holders(Game game) {
        return list.all(game).map(ListedServer::host).filter(Objects::nonNull).map(ListedServer.Host::session);
    }

    @Override
    public void release(Game game, String session) {
        list.hostedBy(game, session)
                .forEach(found -> list.removeIf(game, found.id(), server -> server.isHostedBy(session)));
    }

    /** A server outlives a room that the game file drops. */
    @Override
    public void repair(Game game) {
        Predicate<ListedServer> stranded = server -> {
            String room = server.settings().room();
            return room != null && game.room(room).isEmpty();
        };
        for (ListedServer found : list.all(game).filter(stranded).toList()) {
            list.update(game, found.id(), server -> stranded.test(server) ? server.withoutRoom() : server);
        }
    }
}
