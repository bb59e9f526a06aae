package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Changes the password that GameSpy's protocols take. */
@Service
public class RetailPasswords {
    private final GameDatabase database;
    private final AccountService accounts;
    private final PasswordVerifier passwordVerifier;
    private final PasswordHasher passwords;
    private final SealingKeys keys;
    private final RateLimiter limiter;
    private final ApplicationEventPublisher publisher;

    RetailPasswords(
            GameDatabase database,
            AccountService accounts,
            PasswordVerifier passwordVerifier,
            PasswordHasher passwords,
            SealingKeys keys,
            RateLimiter limiter,
            ApplicationEventPublisher publisher) {
        this.database = database;
        this.accounts = accounts;
        this.passwordVerifier = passwordVerifier;
        this.passwords = passwords;
        this.keys = keys;
        this.limiter = limiter;
        this.publisher = publisher;
    }

    /** It is only hashed here. Like any other, it is sealed once a game sends it. */
    public CompletableFuture<?> set(Caller caller, @Nullable String password, @Nullable String retailPassword) {
        String retail = InputChecks.newPassword("retailPassword", retailPassword, GpText.PASSWORD_LENGTH);
        if (!retail.matches("[ -~&&[^\\\\]]+")) {
            throw Refusal.invalid(
                    "'retailPassword' must be ASCII without a backslash, so that every game can send it.");
        }
        if (retail.equals(password)) {
            throw Refusal.invalid("'retailPassword' must differ from 'password'.");
        }
        return accounts.withPassword(
                caller, accounts.password("password", password), proof -> store(caller, proof, passwords.hash(retail)));
    }

    public CompletableFuture<?> remove(Caller caller, @Nullable String password) {
        return accounts.withPassword(
                caller, accounts.password("password", password), proof -> store(caller, proof, null));
    }

    /** A game changes the account's own password. A retail password, which others may have overheard, changes nothing. */
    public CompletableFuture<?> changeFromGame(Caller caller, String current, String replacement) {
        String password = accounts.password("password", replacement);
        limiter.take(Rate.LOGINS_PER_ADDRESS, caller.address());
        return passwords.submit(caller.address(), () -> {
            PasswordVerifier.Proof proof = passwordVerifier
                    .byAnswer(caller.game(), caller.profileId(), current::equals, caller.address())
                    .proof()
                    .requireOwner(caller.game());
            String hash = passwords.hash(password);
            database.change(caller.game(), () -> {
                Account account = passwordVerifier.lock(proof);
                if (account.retailHash() != null) {
                    throw Refusal.forbidden("A retail password is changed where it was set, not in a game.");
                }
                account.setPasswordHash(hash);
                account.seal(keys, password);
                publisher.publishEvent(new PasswordChanged(caller));
            });
            return true;
        });
    }

    private void store(Caller caller, PasswordVerifier.Proof proof, @Nullable String hash) {
        database.change(caller.game(), () -> {
            Account account = passwordVerifier.lock(proof);
            if (hash != null || account.retailHash() != null) {
                account.setRetailHash(hash);
                publisher.publishEvent(new RetailPasswordChanged(caller.game(), account.id()));
            }
        });
    }
}
