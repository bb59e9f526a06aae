package dev.rejoin.profile.sanction;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.AccountCreated;
import dev.rejoin.profile.account.EmailChanged;
import dev.rejoin.profile.account.EmailClaimed;
import dev.rejoin.profile.account.EmailVerified;
import dev.rejoin.profile.account.LoggingIn;
import dev.rejoin.profile.account.SanctionTarget;
import java.time.Clock;
import java.util.List;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Checks logins and sign-ups against the database, so that no race and no loss of live state lets a banned one through. */
@Component
public class SanctionGuard {
    private final SanctionRepository repository;
    private final SanctionStore store;
    private final Clock clock;

    SanctionGuard(SanctionRepository repository, SanctionStore store, Clock clock) {
        this.repository = repository;
        this.store = store;
        this.clock = clock;
    }

    /** Inside {@link GameDatabase}: whether a ban or a mute holds an email, as it does after an erasure too. */
    public boolean holdsEmail(String email) {
        return repository.findByEmailHashOrderByNumber(SanctionTarget.hashOf(email)).stream()
                .anyMatch(stored -> stored.sanction().holdsAt(clock.instant()));
    }

    @EventListener
    void on(LoggingIn login) {
        List<StoredSanction> own = repository.findByAccountId(login.accountId());
        refuseIfBanned(own);
        refuseIfBanned(repository.findCovering(IpAddresses.format(login.from())));
        // The mute follows its account to this address.
        if (!store.inForce(SanctionKind.MUTE, own).isEmpty()) {
            store.announceAfterCommit(login.game());
        }
    }

    /** Erasing an account and signing up with the same email ends neither a ban nor a mute. */
    @EventListener
    void on(AccountCreated signUp) {
        refuseIfBanned(repository.findCovering(IpAddresses.format(signUp.from())));
        inherit(signUp.game(), signUp.holder());
    }

    /** Nor does giving the email later. The account's own sanctions move to its new email, and leave the old one free. */
    @EventListener
    void on(EmailChanged change) {
        inherit(change.game(), change.holder());
        follow(change.holder());
    }

    @EventListener
    void on(EmailVerified verification) {
        follow(verification.holder());
    }

    /** The email's owner is not bound by a stranger who used it. One who had verified it is no stranger. */
    @EventListener
    void on(EmailClaimed claim) {
        List<StoredSanction> own = repository.findByEmailHashOrderByNumber(claim.emailHash()).stream()
                .filter(StoredSanction::isEmailVerified)
                .toList();
        refuseIfBanned(own);
        if (!store.inForce(SanctionKind.MUTE, own).isEmpty()) {
            throw Refusal.conflict(
                    "A muted account has verified this email, so it cannot be taken back until the mute ends.");
        }
        repository.releaseEmail(claim.emailHash());
    }

    private void follow(SanctionTarget holder) {
        repository.setEmail(holder.accountId(), holder.emailHash(), holder.emailVerified());
    }

    private void inherit(Game game, SanctionTarget holder) {
        String emailHash = holder.emailHash();
        List<StoredSanction> ofEmail =
                emailHash == null ? List.of() : repository.findByEmailHashOrderByNumber(emailHash);
        refuseIfBanned(ofEmail);
        List<StoredSanction> mutes = store.inForce(SanctionKind.MUTE, ofEmail);
        if (!mutes.isEmpty()
                && store.inForce(SanctionKind.MUTE, repository.findByAccountId(holder.accountId()))
                        .isEmpty()) {
            repository.deleteEnded(clock.instant());
            repository.rebind(mutes.get(0).number(), holder.accountId(), holder.profileId());
            store.announceAfterCommit(game);
        }
    }

    private void refuseIfBanned(List<StoredSanction> stored) {
        List<StoredSanction> bans = store.inForce(SanctionKind.BAN, stored);
        if (!bans.isEmpty()) {
            throw bans.get(0).sanction().asBan();
        }
    }
}
