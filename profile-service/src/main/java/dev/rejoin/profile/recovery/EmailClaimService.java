package dev.rejoin.profile.recovery;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.AccountRecovery;
import dev.rejoin.profile.account.AccountService;
import dev.rejoin.profile.account.OwnProfile;
import dev.rejoin.profile.recovery.LinkStore.Link;
import dev.rejoin.profile.sanction.SanctionGuard;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Gives the owner of an email a new account with it, when a stranger's account or sanction holds it. */
@Service
public class EmailClaimService {

    private final GameDatabase database;
    private final AccountRecovery accounts;
    private final LinkStore links;
    private final LinkMailer mailer;
    private final AccountService signUps;
    private final SanctionGuard sanctions;

    EmailClaimService(
            GameDatabase database,
            AccountRecovery accounts,
            LinkStore links,
            LinkMailer mailer,
            AccountService signUps,
            SanctionGuard sanctions) {
        this.database = database;
        this.accounts = accounts;
        this.links = links;
        this.mailer = mailer;
        this.signUps = signUps;
        this.sanctions = sanctions;
    }

    public LinkRequested request(Game game, @Nullable String email, InetAddress from) {
        String address = mailer.requireAddress(game, email);
        return mailer.toAddress(
                game,
                LinkPurpose.CLAIM,
                address,
                from,
                () -> accounts.lockByEmail(game, address).isPresent() || sanctions.holdsEmail(address));
    }

    public CompletableFuture<OwnProfile> complete(
            Game game, @Nullable String token, AccountService.SignUp signUp, InetAddress from) {
        Link link = Link.of(LinkPurpose.CLAIM, token).boundTo(InputChecks.required("email", signUp.email()));
        // A dead link costs no password hash.
        database.read(game, () -> links.require(link));
        return signUps.signUpAsOwner(game, signUp, from, () -> links.spend(link));
    }
}
