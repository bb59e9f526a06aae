package dev.rejoin.lobby.server;

import static java.util.Objects.requireNonNull;

import dev.rejoin.lobby.state.RepeatIds;
import dev.rejoin.lobby.state.SessionBound;
import dev.rejoin.lobby.state.SessionEnds;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.RequestKey;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.OnlinePlayers;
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
public class Hosting implements SessionBound {
    private final ServerList list;
    private final ServerInput input;
    private final OnlinePlayers players;
    private final SessionEnds sessionEnds;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Clock clock;

    Hosting(
            ServerList list,
            ServerInput input,
            OnlinePlayers players,
            SessionEnds sessionEnds,
            Limits limits,
            RateLimiter limiter,
            Clock clock) {
        this.list = list;
        this.input = input;
        this.players = players;
        this.sessionEnds = sessionEnds;
        this.limits = limits;
        this.limiter = limiter;
        this.clock = clock;
        sessionEnds.watch(this);
    }

    public ServerView register(Caller caller, Registration registration, @Nullable RequestKey key) {
        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
        ServerSettings settings = input.settings(caller.game(), registration);
        Roster roster = new Roster(List.of(), List.of(new Roster.Admission(caller.profileId(), caller.session())));
        Server server = list.add(
                caller.game(),
                new Server(
                        RepeatIds.of(caller, key),
                        Protocol.REJOIN,
                        hostOf(caller),
                        Server.Origin.of(caller.address()),
                        settings,
                        roster,
                        clock.instant()));
        sessionEnds.confirm(caller, this);
        return server.view();
    }

    /**
     * Keeps a server listed, and takes over the host's present name and IP address.
     *
     * @param cleared the fields to leave without a value
     */
    public ServerView heartbeat(Caller caller, String id, Heartbeat heartbeat, Set<String> cleared) {
        caller.takePerSession(limiter, Rate.SERVER_CHANGES_PER_SESSION);
        return list.update(caller.game(), id, server -> {
                    requireHost(caller, server);
                    input.checkFrags(heartbeat);
                    List<Heartbeat.Player> claimed = heartbeat.players();
                    return new Server(
                            id,
                            server.protocol(),
                            hostOf(caller),
                            Server.Origin.of(caller.address()),
                            input.settings(caller.game(), server.settings(), heartbeat, cleared),
                            claimed == null ? server.roster() : server.roster().withRows(input.rows(claimed)),
                            clock.instant());
                })
                .orElseThrow(() -> ServerList.notListed(id))
                .view();
    }

    public void delist(Caller caller, String id) {
        requireHost(caller, list.require(caller.game(), id));
        list.removeIf(caller.game(), id, server -> true);
    }

    /** Lets a server's roster name a player whose join was accepted. */
    public void admit(Game game, String id, Roster.Admission admission) {
        list.update(
                game,
                id,
                server -> server.with(server.roster()
                        .admit(
                                admission,
                                requireNonNull(server.host()).player().id(),
                                limits.of(Limit.SERVER_PLAYERS))));
    }

    @Override
    public Stream<String> holders(Game game) {
        return list.all(game).map(Server::host).filter(Objects::nonNull).map(Server.Host::session);
    }

    @Override
    public void release(Game game, String session) {
        Predicate<Server> own = server -> server.isHostedBy(session);
        list.all(game).filter(own).toList().forEach(server -> list.removeIf(game, server.id(), own));
    }

    /** A server outlives a room that the game file drops. */
    @Override
    public void repair(Game game) {
        Predicate<Server> stranded = server -> {
            String room = server.settings().room();
            return room != null && game.room(room).isEmpty();
        };
        for (Server found : list.all(game).filter(stranded).toList()) {
            list.update(
                    game,
                    found.id(),
                    server -> stranded.test(server)
                            ? server.with(server.settings().withoutRoom())
                            : server);
        }
    }

    private Server.Host hostOf(Caller caller) {
        return new Server.Host(players.of(caller).card().ref(), caller.accountId(), caller.session());
    }

    private static void requireHost(Caller caller, Server server) {
        if (!server.isHostedBy(caller.session())) {
            throw Refusal.forbidden("Only the session that listed a server may change it.");
        }
    }
}
