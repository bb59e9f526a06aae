package dev.rejoin.lobby.join;

import dev.rejoin.lobby.room.RankRange;
import dev.rejoin.lobby.server.Server;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Ratings;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Attendance;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.ClientKind;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.Events;
import dev.rejoin.platform.live.OnlinePlayers;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The rules by which a companion sends its player's running game to a server. */
@Component
class Directions {
    private static final int MAX_ID_LENGTH = 128;
    private final ServerList servers;
    private final OnlinePlayers players;
    private final Ratings ratings;
    private final Events events;
    private final RateLimiter limiter;
    private final MeterRegistry meters;

    Directions(
            ServerList servers,
            OnlinePlayers players,
            Ratings ratings,
            Events events,
            RateLimiter limiter,
            MeterRegistry meters) {
        this.servers = servers;
        this.players = players;
        this.ratings = ratings;
        this.events = events;
        this.limiter = limiter;
        this.meters = meters;
    }

    /** Seats are left to the join that follows, as the game may ask to observe. */
    void give(Caller caller, @Nullable String serverId) {
        String id = Input.line("server", serverId, MAX_ID_LENGTH);
        if (caller.client() != ClientKind.COMPANION) {
            throw Refusal.forbidden("Only a companion session may send the game to a server.");
        }
        caller.takePerAccount(limiter, Rate.GOTOS_PER_ACCOUNT);
        Game game = caller.game();
        Server server = servers.require(game, id);
        new RankRange(server.settings().minRank(), server.settings().maxRank())
                .require(
                        game,
                        "The server",
                        () -> ratings.latest(game, caller.profileId()).rank());
        List<String> running = players.of(caller).sessions().stream()
                .filter(attendance -> attendance.client() == ClientKind.GAME)
                .map(Attendance::session)
                .toList();
        if (running.isEmpty()) {
            throw Refusal.conflict("Your game is not running. Start it and log in there first.");
        }
        events.toSessions(running, Event.of("goto").with("server", server.view()));
        meters.counter("rejoin.gotos", "game", game.id()).increment();
    }
}
