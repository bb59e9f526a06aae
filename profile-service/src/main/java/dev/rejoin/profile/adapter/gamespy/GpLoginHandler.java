package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.account.RetailAuthenticator;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.profile.account.RetailProof;
import dev.rejoin.profile.friend.BlockService;
import dev.rejoin.profile.session.LoginService;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Checks a login's answer to the challenge, and welcomes the player. */
@Component
class GpLoginHandler {
    private final RetailAuthenticator accounts;
    private final LoginService logins;
    private final BlockService blocks;
    private final SessionKeys keys;
    private final RateLimiter limiter;
    private final RefusedRequests refused;

    GpLoginHandler(
            RetailAuthenticator accounts,
            LoginService logins,
            BlockService blocks,
            SessionKeys keys,
            RateLimiter limiter,
            RefusedRequests refused) {
        this.accounts = accounts;
        this.logins = logins;
        this.blocks = blocks;
        this.keys = keys;
        this.limiter = limiter;
        this.refused = refused;
    }

    LoginService.RetailLogin logIn(Game game, BackslashPairs request, String challenge, InetAddress from) {
        return logins.logInRetail(game, () -> prove(game, request, challenge, from), from);
    }

    void welcome(GpSession session, RetailProfile profile, BackslashPairs request, String challenge) {
        session.buddies.blocked(blocks.ids(session.caller())).ifPresent(session.connection::send);
        session.connection.reply(
                request,
                BackslashPairs.of("lc", "2")
                        .with("sesskey", keys.of(session.caller().session()))
                        .with("proof", GpPasswords.proof(session.password, request, challenge))
                        .with("userid", profile.accountId())
                        .with("profileid", profile.id())
                        .with("uniquenick", profile.uniqueNick()));
    }

    private RetailProof prove(Game game, BackslashPairs request, String challenge, InetAddress from) {
        limiter.take(Rate.LOGINS_PER_ADDRESS, from);
        Predicate<String> isAnswered = password -> GpPasswords.isAnswered(password, request, challenge);
        Optional<String> uniqueNick = GpPasswords.uniqueNickIn(request);
        if (uniqueNick.isPresent()) {
            return accounts.byUniqueNick(game, uniqueNick.get(), isAnswered, from);
        }
        String[] user = request.get("user").orElse("").split("@", 2);
        if (user.length < 2) {
            refused.add(
                    WellKnownPort.GAMESPY_PROFILES,
                    request.get("gamename").orElse(null),
                    "unsupported-login",
                    "a token, or no nick and email");
            throw Refusal.invalid(
                    "A login needs a nick and an email, or a unique nick. Tokens of other services are not taken.");
        }
        return accounts.byNick(game, user[0], user[1], isAnswered, from);
    }
}
