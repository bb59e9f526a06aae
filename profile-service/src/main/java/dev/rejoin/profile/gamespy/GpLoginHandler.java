package dev.rejoin.profile.gamespy;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.net.RefusedRequests;
import dev.rejoin.profile.account.Credentials;
import dev.rejoin.profile.account.RetailAccounts;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.profile.account.RetailProfiles;
import dev.rejoin.profile.friend.Blocks;
import dev.rejoin.profile.session.Logins;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Checks a login's answer to the challenge, and welcomes the player. */
@Component
class GpLoginHandler {
    private final RetailAccounts accounts;
    private final RetailProfiles profiles;
    private final Logins logins;
    private final Blocks blocks;
    private final SessionKeys keys;
    private final RefusedRequests refused;

    GpLoginHandler(
            RetailAccounts accounts,
            RetailProfiles profiles,
            Logins logins,
            Blocks blocks,
            SessionKeys keys,
            RefusedRequests refused) {
        this.accounts = accounts;
        this.profiles = profiles;
        this.logins = logins;
        this.blocks = blocks;
        this.keys = keys;
        this.refused = refused;
    }

    Logins.Retail logIn(Game game, Pairs request, String challenge, InetAddress from) {
        return logins.logInRetail(game, () -> prove(game, request, challenge, from), from);
    }

    void welcome(Player player, Pairs request, String challenge) {
        RetailProfile profile =
                profiles.get(player.caller().game(), player.caller().profileId());
        player.buddies.blocked(blocks.ids(player.caller())).ifPresent(player.link::send);
        player.link.reply(
                request,
                Pairs.of("lc", "2")
                        .with("sesskey", keys.of(player.caller().session()))
                        .with("proof", GpPasswords.proof(player.password, request, challenge))
                        .with("userid", profile.accountId())
                        .with("profileid", profile.id())
                        .with("uniquenick", requireNonNullElse(profile.uniqueNick(), "")));
    }

    private Credentials.Unsealed prove(Game game, Pairs request, String challenge, InetAddress from) {
        Predicate<String> isAnswered = password -> GpPasswords.isAnswered(password, request, challenge);
        Optional<String> uniqueNick = GpPasswords.uniqueNickIn(request);
        if (uniqueNick.isPresent()) {
            return accounts.byUniqueNick(game, uniqueNick.get(), isAnswered, from);
        }
        String[] user = request.get("user").orElse("").split("@", 2);
        if (user.length < 2) {
            refused.add(
                    Port.GAMESPY_PROFILES,
                    request.get("gamename").orElse(null),
                    "unsupported-login",
                    "a token, or no nick and email");
            throw Refusal.invalid(
                    "A login needs a nick and an email, or a unique nick. Tokens of other services are not taken.");
        }
        return accounts.byNick(game, user[0], user[1], isAnswered, from);
    }
}
