package dev.rejoin.lobby.join;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.lobby.room.RankRange;
import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.lobby.server.MutedHosts;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.lobby.server.ServerSettings;
import dev.rejoin.lobby.state.IdempotentIds;
import dev.rejoin.lobby.state.SessionEndNotifier;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.EventSender;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The rules of asking to join a server, and of answering. */
@Component
public class JoinService {
    private static final Duration ANSWER_WITHIN = Duration.ofSeconds(15);
    private static final int MAX_PORT = 65_535;

    private final JoinStore book;
    private final ServerList servers;
    private final OnlinePlayers players;
    private final RatingCache ratings;
    private final EventSender events;
    private final SessionEndNotifier sessionEnds;
    private final MutedHosts muted;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Clock clock;

    JoinService(
            JoinStore book,
            ServerList servers,
            OnlinePlayers players,
            RatingCache ratings,
            EventSender events,
            SessionEndNotifier sessionEnds,
            MutedHosts muted,
            Limits limits,
            RateLimiter limiter,
            Clock clock) {
        this.book = book;
        this.servers = servers;
        this.players = players;
        this.ratings = ratings;
        this.events = events;
        this.sessionEnds = sessionEnds;
        this.muted = muted;
        this.limits = limits;
        this.limiter = limiter;
        this.clock = clock;
    }

    /** Gives the join's id. To a player whom the host blocks, it looks as if the host did not answer. */
    public String request(Caller caller, String serverId, JoinRequest request, @Nullable RequestKey key) {
        Game game = caller.game();
        int port = request.port() == null ? 0 : InputChecks.range("port", request.port(), 1, MAX_PORT);
        boolean observer = Boolean.TRUE.equals(request.observer());
        Map<String, String> data = InputChecks.pairs("data", Map.of(), request.data(), limits.data());
        String id = IdempotentIds.of(caller, key);
        OnlinePlayer joiner = players.of(caller);

        Join join = book.find(game, id).orElseGet(() -> open(caller, joiner, id, serverId, observer));
        sessionEnds.confirm(caller, book);
        // A repeat tells the host again, in case the first try broke off. The mailbox drops a second copy.
        if (join.pending() && !join.blocked()) {
            servers.find(game, serverId)
                    .ifPresent(server -> events.toSessions(
                            List.of(join.hostSession()),
                            Event.of("join.requested")
                                    .with("join", id)
                                    .with("server", server.view())
                                    .with("profile", ratings.view(game, joiner.card()))
                                    .with("address", IpAddresses.format(caller.address(), port))
                                    .with("key", join.key())
                                    .with("observer", observer)
                                    .with("data", data)
                                    .once("join.requested/" + id)));
        }
        return id;
    }

    /** The first answer stands. Giving it again changes nothing. */
    public void answer(Caller caller, String id, boolean accept, @Nullable String reason) {
        Game game = caller.game();
        String given = InputChecks.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        Join join = book.find(game, id).orElseThrow(() -> unknown(id));
        if (!join.hostSession().equals(caller.session())) {
            throw Refusal.forbidden("Only the session that hosts the server may answer a join.");
        }
        JoinOutcome wanted = accept ? JoinOutcome.ACCEPTED : JoinOutcome.REFUSED;
        Join.Answer answer = servers.find(game, join.server())
                .map(server -> new Join.Answer(
                        wanted, muted.isMuted(game, server) ? null : given, accept ? server.address() : null))
                .orElseGet(() -> Join.Answer.because(JoinOutcome.DELISTED));
        Join.Answer standing = book.settle(game, id, answer).orElseThrow(() -> unknown(id));
        if (standing.accepted() != accept) {
            throw Refusal.conflict(
                    "The join is settled already (" + standing.outcome().id() + ").");
        }
    }

    private Join open(Caller caller, OnlinePlayer joiner, String id, String serverId, boolean observer) {
        caller.takePerAccount(limiter, Rate.JOINS_PER_ACCOUNT);
        ListedServer server = servers.require(caller.game(), serverId);
        ListedServer.Host host = server.host();
        if (host == null) {
            throw Refusal.conflict("This server speaks an old protocol. Join it by its address.");
        }
        if (host.session().equals(caller.session())) {
            throw Refusal.conflict("This session hosts the server, so it need not join.");
        }
        try {
            requirePlace(caller, server, observer);
        } catch (Refusal refusal) {
            book.count(caller.game(), refusal.code().wireName());
            throw refusal;
        }
        return book.open(
                caller.game(),
                new Join(
                        id,
                        serverId,
                        host.session(),
                        caller.profileId(),
                        caller.session(),
                        observer,
                        Ids.random(),
                        joiner.blockedBy().contains(host.accountId()),
                        null,
                        clock.instant().plus(ANSWER_WITHIN)));
    }

    /** A player who is still on the roster, after a crash say, asks for their own seat. */
    private void requirePlace(Caller caller, ListedServer server, boolean observer) {
        ServerSettings settings = server.settings();
        new RankRange(settings.minRank(), settings.maxRank())
                .require(
                        caller.game(),
                        "The server",
                        () -> ratings.latest(caller.game(), caller.profileId()).rank());
        if (!observer
                && !server.roster().seats(caller.profileId())
                && server.roster().headcount().players() >= settings.maxPlayers()) {
            throw Refusal.full("The server is full: it holds %d.".formatted(settings.maxPlayers()));
        }
    }

    private static Refusal unknown(String id) {
        return Refusal.notFound("There is no join " + InputChecks.quote(id) + ".");
    }
}
