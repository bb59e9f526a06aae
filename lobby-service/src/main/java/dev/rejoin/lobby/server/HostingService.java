package dev.rejoin.lobby.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.lobby.state.IdempotentIds;
import dev.rejoin.lobby.state.SessionBound;
import dev.rejoin.lobby.state.SessionEndNotifier;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.time.Clock;
import java.util.List;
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
    private final ServerInput input;
    private final MutedHosts muted;
    private final OnlinePlayers players;
    private final SessionEndNotifier sessionEnds;
    private final Limits limits;
    private final RateLimiter limiter;
    private final FragReports frags;
    private final LiveSessions sessions;
    private final DeploymentSecret secret;
    private final Clock clock;

    /** For the host alone. No other answer has the key. */
    public record Listed(@JsonUnwrapped ServerView server, String heartbeatKey) {}

    HostingService(
            ServerList list,
            ServerInput input,
            MutedHosts muted,
            OnlinePlayers players,
            SessionEndNotifier sessionEnds,
            Limits limits,
            RateLimiter limiter,
            FragReports frags,
            LiveSessions sessions,
            DeploymentSecret secret,
            Clock clock) {
        this.list = list;
        this.input = input;
        this.muted = muted;
        this.players = players;
        this.sessionEnds = sessionEnds;
        this.limits = limits;
        this.limiter = limiter;
        this.frags = frags;
        this.sessions = sessions;
        this.secret = secret;
        this.clock = clock;
        sessionEnds.watch(this);
    }

    public Listed register(Caller caller, ServerRegistration registration, @Nullable RequestKey key) {
        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
        ServerSettings settings = input.settings(caller.game(), registration);
        ServerRoster roster = new ServerRoster(
                List.of(), List.of(new ServerRoster.Admission(caller.profileId(), caller.session(), false)));
        ListedServer server = list.add(
                caller.game(),
                muted.silencedIfMuted(
                        caller.game(),
                        new ListedServer(
                                IdempotentIds.of(caller, key),
                                ReportingProtocol.REJOIN,
                                hostOf(caller, new ListedServer.Packets(Ids.random(), 0)),
                                ListedServer.Origin.of(caller.address()),
                                settings,
                                roster,
                                clock.instant())));
        sessionEnds.confirm(caller, this);
        return new Listed(server.view(), keyOf(requireNonNull(server.host())));
    }

    /**
     * Keeps a server listed, and takes over the host's present name and IP address. All that stands even if its frags
     * cannot be recorded, which is then refused.
     *
     * @param cleared the fields to leave without a value
     */
    public ServerView heartbeat(Caller caller, String id, Heartbeat heartbeat, Set<String> cleared) {
        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
        ListedServer server = list.update(caller.game(), id, current -> changed(caller, current, heartbeat, cleared))
                .orElseThrow(() -> ServerList.notListed(id));
        frags.deliver(caller.game(), server, heartbeat);
        return server.view();
    }

    /**
     * A heartbeat that was signed with this host's key. It counts as a request of the session, but does not move the
     * server: whoever overtakes a packet with a copy chooses its source address.
     */
    public void signedHeartbeat(Game game, String id, ListedServer.Host signer, Heartbeat heartbeat) {
        LiveSession session = sessions.requireActive(game, signer.session());
        ListedServer.Packets packet =
                new ListedServer.Packets(signer.packets().seed(), requireNonNull(heartbeat.sequence()));
        ListedServer server;
        try {
            server = list.update(game, id, current -> {
                        if (!isNew(packet, current)) {
                            throw Refusal.conflict("The sequence has been used.");
                        }
                        Caller caller = Caller.of(
                                game,
                                session,
                                IpAddresses.parseIp(current.origin().ip()).orElseThrow());
                        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
                        return changed(caller, current, heartbeat, Set.of()).with(packet);
                    })
                    .orElseThrow(() -> ServerList.notListed(id));
        } catch (Refusal refusal) {
            // A refused packet is spent too, or its replays would use up the session's rate.
            list.update(game, id, current -> isNew(packet, current) ? current.with(packet) : current);
            throw refusal;
        }
        frags.deliverOrHold(game, server, heartbeat);
        Await.result(sessions.touch(game, session.id()));
    }

    public String keyOf(ListedServer.Host host) {
        return secret.digest("heartbeat-key", host.packets().seed().getBytes(UTF_8));
    }

    public void delist(Caller caller, String id) {
        requireHost(caller, list.require(caller.game(), id));
        list.removeIf(caller.game(), id, server -> true);
    }

    /** Lets a server's roster name a player whose join was accepted. */
    public void admit(Game game, String id, ServerRoster.Admission admission) {
        list.update(
                        game,
                        id,
                        server -> server.with(server.roster()
                                .admit(
                                        admission,
                                        requireNonNull(server.host()).player().id(),
                                        limits.of(Limit.SERVER_PLAYERS))))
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

    private ListedServer changed(Caller caller, ListedServer server, Heartbeat heartbeat, Set<String> cleared) {
        requireHost(caller, server);
        input.checkFrags(heartbeat);
        List<Heartbeat.Player> claimed = heartbeat.players();
        return muted.silencedIfMuted(
                caller.game(),
                new ListedServer(
                        server.id(),
                        server.protocol(),
                        hostOf(caller, requireNonNull(server.host()).packets()),
                        ListedServer.Origin.of(caller.address()),
                        input.settings(caller.game(), server.givenSettings(), heartbeat, cleared),
                        claimed == null
                                ? server.roster()
                                : server.roster().withRows(input.rows(claimed, server.roster())),
                        clock.instant()));
    }

    private static boolean isNew(ListedServer.Packets packet, ListedServer server) {
        ListedServer.Packets used = requireNonNull(server.host()).packets();
        return packet.seed().equals(used.seed()) && packet.last() > used.last();
    }

    private ListedServer.Host hostOf(Caller caller, ListedServer.Packets packets) {
        return new ListedServer.Host(
                players.of(caller).card().ref(), caller.accountId(), caller.session(), packets, null);
    }

    private static void requireHost(Caller caller, ListedServer server) {
        if (!server.isHostedBy(caller.session())) {
            throw Refusal.forbidden("Only the session that listed a server may change it.");
        }
    }
}
