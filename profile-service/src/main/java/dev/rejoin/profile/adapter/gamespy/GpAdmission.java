package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.account.RetailAccounts;
import dev.rejoin.profile.session.LoginService;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** What both ports do for someone who has yet to log in: let them into a game, and make their account. */
@Component
class GpAdmission {
    private final GameFinder games;
    private final Sanctions sanctions;
    private final RateLimiter limiter;
    private final RetailAccounts accounts;
    private final LoginService logins;

    GpAdmission(
            GameFinder games, Sanctions sanctions, RateLimiter limiter, RetailAccounts accounts, LoginService logins) {
        this.games = games;
        this.sanctions = sanctions;
        this.limiter = limiter;
        this.accounts = accounts;
        this.logins = logins;
    }

    Game admit(WellKnownPort port, BackslashPairs request, InetAddress from) {
        limiter.take(Rate.OPEN_REQUESTS_PER_ADDRESS, from);
        Game game = games.find(port, request, from);
        sanctions.requireNotBanned(game, from);
        return game;
    }

    CompletableFuture<RetailAccounts.Created> create(Game game, BackslashPairs request, InetAddress from) {
        logins.requireAvailable(game);
        return accounts.create(
                game,
                new RetailAccounts.SignUp(
                        request.get("email").orElse(null),
                        GpPasswords.in(request).orElse(null),
                        request.get("nick").orElse(null),
                        request.get("uniquenick").orElse("")),
                from);
    }
}
