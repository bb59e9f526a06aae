package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Changes an account's password, and the retail password that GameSpy's protocols take in its place. */
@Service
public class PasswordService {
    private final GameDatabase database;
    private final RetailProfileRepository retailProfiles;
    private final PasswordVerifier verifier;
    private final PasswordHasher hasher;
    private final SealingKeys keys;
    private final Limits limits;
    private final ApplicationEventPublisher publisher;

    PasswordService(
            GameDatabase database,
            RetailProfileRepository retailProfiles,
            PasswordVerifier verifier,
            PasswordHasher hasher,
            SealingKeys keys,
            Limits limits,
            ApplicationEventPublisher publisher) {
        this.database = database;
        this.retailProfiles = retailProfiles;
        this.verifier = verifier;
        this.hasher = hasher;
        this.keys = keys;
        this.limits = limits;
        this.publisher = publisher;
    }

    public CompletableFuture<?> change(Caller caller, @Nullable String current, @Nullable String replacement) {
        String newPassword = AccountFields.newPassword("new", replacement, limits);
        return verifier.asOwner(caller, AccountFields.password("current", current, limits), proof -> {
            if (verifier.isRetailPassword(proof, newPassword)) {
                throw Refusal.invalid("'new' must differ from the retail password.");
            }
            String hash = hasher.hash(newPassword);
            boolean exposedBefore = proof.account().wasExposed(caller.game(), hasher, newPassword);
            database.change(caller.game(), () -> {
                Account account = verifier.lock(proof);
                // A game may have sent the present password since it was read.
                boolean exposed = exposedBefore
                        || (newPassword.equals(current)
                                && account.exposedHashes(caller.game()).contains(proof.hash()));
                account.changePasswordHash(caller.game(), hash);
                if (exposed) {
                    account.markExposed();
                }
                publisher.publishEvent(new PasswordChanged(caller));
            });
        });
    }

    /** It is only hashed here. Like any other, it is sealed once a game sends it. */
    public CompletableFuture<?> setRetail(Caller caller, @Nullable String password, @Nullable String retailPassword) {
        String retail = InputChecks.newPassword("retailPassword", retailPassword, RetailProfile.PASSWORD_LENGTH);
        if (!retail.matches("[ -~&&[^\\\\]]+")) {
            throw Refusal.invalid(
                    "'retailPassword' must be ASCII without a backslash, so that every game can send it.");
        }
        if (retail.equals(password)) {
            throw Refusal.invalid("'retailPassword' must differ from 'password'.");
        }
        return verifier.asOwner(
                caller,
                AccountFields.password("password", password, limits),
                proof -> storeRetail(caller, proof, hasher.hash(retail)));
    }

    public CompletableFuture<?> removeRetail(Caller caller, @Nullable String password) {
        return verifier.asOwner(
                caller,
                AccountFields.password("password", password, limits),
                proof -> storeRetail(caller, proof, null));
    }

    /** A game changes the account's own password. A retail password, which others may have overheard, changes nothing. */
    public CompletableFuture<?> changeFromGame(Caller caller, String current, String replacement) {
        String password = AccountFields.password("password", replacement, limits);
        return hasher.submitLogin(caller.address(), () -> {
            RetailProfile profile = database.read(caller.game(), () -> retailProfiles.findByProfile(caller.profileId()))
                    .orElseThrow(PasswordVerifier::wrong);
            PasswordProof proof = verifier.byAnswer(caller.game(), profile, current::equals, caller.address())
                    .proof()
                    .requireOwner(caller.game());
            verifier.noteIfOwnPassword(caller.game(), profile, password);
            String hash = hasher.hash(password);
            database.change(caller.game(), () -> {
                Account account = verifier.lock(proof);
                if (account.retailHash() != null) {
                    throw Refusal.forbidden("A retail password is changed where it was set, not in a game.");
                }
                account.setPasswordHash(hash);
                account.seal(keys, password);
                account.markExposed();
                publisher.publishEvent(new PasswordChanged(caller));
            });
            return true;
        });
    }

    /** An admin's doing. It hashes at once, and gives the step to run inside a write that holds the account's lock. */
    Consumer<Account> prepareReset(Game game, String password) {
        String hash = hasher.hash(AccountFields.newPassword("password", password, limits));
        return account -> {
            account.reset(game, keys, hasher, password, hash);
            publisher.publishEvent(new PasswordReset(game, account.id()));
        };
    }

    private void storeRetail(Caller caller, PasswordProof proof, @Nullable String hash) {
        database.change(caller.game(), () -> {
            Account account = verifier.lock(proof);
            if (hash != null || account.retailHash() != null) {
                account.setRetailHash(hash);
                publisher.publishEvent(new RetailPasswordChanged(caller.game(), account.id()));
            }
        });
    }
}
