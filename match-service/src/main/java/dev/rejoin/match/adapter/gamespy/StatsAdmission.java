package dev.rejoin.match.adapter.gamespy;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.wire.gamespy.stats.StatsProofs;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.net.InetAddress;
import org.springframework.stereotype.Component;

/** Decides who may connect, and go on. */
@Component
class StatsAdmission {
    private final GameCatalogue catalogue;
    private final Sanctions sanctions;
    private final RateLimiter limiter;
    private final SocketListeners listeners;
    private final RefusedRequests refused;

    StatsAdmission(
            GameCatalogue catalogue,
            Sanctions sanctions,
            RateLimiter limiter,
            SocketListeners listeners,
            RefusedRequests refused) {
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        this.limiter = limiter;
        this.listeners = listeners;
        this.refused = refused;
    }

    void admit(ToStats.Hello hello, String challenge, InetAddress from) {
        if (!limiter.tryTake(Rate.GAMESPY_STATS_PER_ADDRESS, from)) {
            throw new Refusal(
                    ErrorCode.RATE_LIMITED, "The limit gamespy-stats-per-address is reached. Try again later.");
        }
        Game game = gameFor(hello.gamename(), from);
        if (game.gamespy()
                .title(hello.gamename())
                .filter(title -> title.keys().stream()
                        .anyMatch(key -> StatsProofs.ofTitle(key, challenge).equals(hello.answer())))
                .isEmpty()) {
            refused.add(WellKnownPort.GAMESPY_STATS, hello.gamename(), "wrong-key", "");
            throw Refusal.forbidden("The title's key is wrong.");
        }
    }

    /** Asked for each message, as a connection outlasts edits of the game file and new bans. */
    Game gameFor(String gamename, InetAddress from) {
        Game game = catalogue.byGamename(gamename).orElseThrow(() -> {
            refused.unknownGame(WellKnownPort.GAMESPY_STATS, gamename);
            return new Refusal(ErrorCode.UNKNOWN_GAME, "No game has the gamename " + InputChecks.quote(gamename) + ".");
        });
        sanctions.requireNotBanned(game, from);
        return game;
    }

    boolean isWithinRate(InetAddress from) {
        boolean within = limiter.tryTake(Rate.GAMESPY_STATS_PER_ADDRESS, from);
        if (!within) {
            countRefusal(ErrorCode.RATE_LIMITED);
        }
        return within;
    }

    /** What is not a plain word may be the rest of a player's data, and is not shown. */
    void logUnknownCommand(String gamename, ToStats.Other message) {
        String command = message.command();
        if (!command.equals("ka")) {
            refused.add(
                    WellKnownPort.GAMESPY_STATS,
                    gamename,
                    "unknown-command",
                    command.matches("[a-z_]{1,32}") ? command : "");
        }
    }

    void countRefusal(ErrorCode cause) {
        listeners.dropped(WellKnownPort.GAMESPY_STATS, cause.wireName());
    }
}
