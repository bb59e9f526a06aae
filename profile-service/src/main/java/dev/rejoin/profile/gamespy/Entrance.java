package dev.rejoin.profile.gamespy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.hop.Secret;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.GameSpyLogins;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.profile.account.RetailAccounts;
import dev.rejoin.profile.session.Logins;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** What both ports ask of someone who has yet to log in: which game they mean, and whether they may come in. */
@Component
class Entrance {
    private static final String DEFAULT_GAME = "rejoin.gamespy.default-game";

    private final GameCatalogue catalogue;
    private final Sanctions sanctions;
    private final RateLimiter limiter;
    private final RetailAccounts accounts;
    private final Logins logins;
    private final GameSpyLogins live;
    private final Secret secret;
    private final String defaultGame;

    Entrance(
            GameCatalogue catalogue,
            Sanctions sanctions,
            RateLimiter limiter,
            RetailAccounts accounts,
            Logins logins,
            GameSpyLogins live,
            Secret secret,
            Environment settings) {
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        this.limiter = limiter;
        this.accounts = accounts;
        this.logins = logins;
        this.live = live;
        this.secret = secret;
        this.defaultGame = settings.getProperty(DEFAULT_GAME, "");
    }

    /** The game that a request is for. A search of 2003 names none, but may have the key of a login. */
    Game admit(Pairs request, InetAddress from) {
        limiter.take(Rate.OPEN_REQUESTS_PER_ADDRESS, from);
        Game game = request.get("gamename")
                .flatMap(catalogue::byGamename)
                .or(() -> request.integer("productid")
                        .or(() -> request.integer("productID"))
                        .flatMap(catalogue::byProductId))
                .or(() -> catalogue.all().stream()
                        .filter(each -> searcher(each, request, from).isPresent())
                        .findFirst())
                .or(() -> catalogue.byId(defaultGame))
                .orElseThrow(() -> new Refusal(
                        Code.UNKNOWN_GAME,
                        "No game here has the gamename %s or the product id %s, and %s names none."
                                .formatted(
                                        Input.quote(request.get("gamename").orElse("")),
                                        Input.quote(request.get("productid").orElse("")),
                                        DEFAULT_GAME)));
        sanctions.requireWelcome(game, from);
        return game;
    }

    CompletableFuture<RetailAccounts.Created> create(Game game, Pairs request, InetAddress from) {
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

    /** The profile whose login a search comes from. The key is short, so it counts only from that login's address. */
    Optional<Integer> searcher(Game game, Pairs request, InetAddress from) {
        return request.integer("sesskey")
                .flatMap(key -> request.integer("profileid")
                        .flatMap(id -> live.of(game, id))
                        .filter(login -> login.isFrom(from) && keyOf(login.session()) == key))
                .map(GameSpyLogins.Login::profileId);
    }

    /** Positive, and the same on every replica. */
    int keyOf(String session) {
        return Math.max(
                1, HexFormat.fromHexDigits(secret.digest("gamespy-session", session.getBytes(UTF_8)), 0, 8) >>> 1);
    }
}
