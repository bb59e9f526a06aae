package dev.rejoin.match.gamespy;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.net.RefusedRequests;
import dev.rejoin.platform.sanction.Sanctions;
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
    private final Listeners listeners;
    private final RefusedRequests refused;

    StatsAdmission(
            GameCatalogue catalogue,
            Sanctions sanctions,
            RateLimiter limiter,
            Listeners listeners,
            RefusedRequests refused) {
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        this.limiter = limiter;
        this.listeners = listeners;
        this.refused = refused;
    }

    Game admit(ToStats.Hello hello, String challenge, InetAddress from) {
        if (!limiter.tryTake(Rate.GAMESPY_STATS_PER_ADDRESS, from)) {
            throw new Refusal(Code.RATE_LIMITED, "The limit gamespy-stats-per-address is reached. Try again later.");
        }
        Game game = gameFor(hello.gamename(), from);
        if (game.gamespy()
                .title(hello.gamename())
                .filter(title -> title.keys().stream()
                        .anyMatch(key -> StatsProofs.ofTitle(key, challenge).equals(hello.answer())))
                .isEmpty()) {
            refused.add(Port.GAMESPY_STATS, hello.gamename(), "wrong-key", "");
            throw Refusal.forbidden("The title's key is wrong.");
        }
        return game;
    }

    /** Asked for each message, as a connection outlasts edits of the game file and new bans. */
    Game gameFor(String gamename, InetAddress from) {
        Game game = catalogue.byGamename(gamename).orElseThrow(() -> {
            refused.unknownGame(Port.GAMESPY_STATS, gamename);
            return new Refusal(Code.UNKNOWN_GAME, "No game has the gamename " + Input.quote(gamename) + ".");
        });
        sanctions.requireWelcome(game, from);
        return game;
    }

    boolean isWithinRate(InetAddress from) {
        boolean within = limiter.tryTake(Rate.GAMESPY_STATS_PER_ADDRESS, from);
        if (!within) {
            turnedAway(Code.RATE_LIMITED);
        }
        return within;
    }

    /** What is not a plain word may be the rest of a player's data, and is not shown. */
    void passOver(String gamename, ToStats.Other message) {
        String command = message.command();
        if (!command.equals("ka")) {
            refused.add(
                    Port.GAMESPY_STATS, gamename, "unknown-command", command.matches("[a-z_]{1,32}") ? command : "");
        }
    }

    void turnedAway(Code cause) {
        listeners.dropped(Port.GAMESPY_STATS, cause.wireName());
    }
}
