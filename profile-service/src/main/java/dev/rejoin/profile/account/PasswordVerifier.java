package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.PasswordThrottle;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import java.net.InetAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.springframework.stereotype.Service;

/** The one place where a password is checked, and so where guessing is throttled. Call it on {@link PasswordHasher}. */
@Service
public class PasswordVerifier {
    private final GameDatabase database;
    private final AccountRepository accounts;
    private final RetailProfileRepository profiles;
    private final KnownAddresses knownAddresses;
    private final PasswordHasher hasher;
    private final PasswordThrottle throttle;
    private final SealingKeys keys;

    PasswordVerifier(
            GameDatabase database,
            AccountRepository accounts,
            RetailProfileRepository profiles,
            KnownAddresses knownAddresses,
            PasswordHasher hasher,
            PasswordThrottle throttle,
            SealingKeys keys) {
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.knownAddresses = knownAddresses;
        this.hasher = hasher;
        this.throttle = throttle;
        this.keys = keys;
    }

    /** Proves the account's first profile. */
    public PasswordProof byEmail(Game game, String email, String password, InetAddress from) {
        return byEmail(game, email, password, from, LoginProtocol.HTTP);
    }

    public PasswordProof byProfile(Game game, int profileId, String password, InetAddress from) {
        Optional<PasswordProof> claim = database.read(game, () -> profiles.findByProfile(profileId))
                .map(found -> found.proofFor(LoginProtocol.HTTP));
        return check(game, claim, "profile/" + profileId, password, from);
    }

    /** For a change that asks for the password again. Any thread may call it. */
    CompletableFuture<?> asOwner(Caller caller, String password, Consumer<PasswordProof> change) {
        return hasher.submitLogin(caller.address(), () -> {
            change.accept(byProfile(caller.game(), caller.profileId(), password, caller.address())
                    .requireOwner(caller.game()));
            return true;
        });
    }

    /** For a password that a GameSpy client has sent unhashed. Only this seals the password of an existing account. */
    PasswordProof byRetailPassword(Game game, String email, String password, InetAddress from) {
        PasswordProof proof;
        try {
            proof = byEmail(game, email, password, from, LoginProtocol.GAMESPY);
        } catch (Refusal refusal) {
            if (refusal.code() == ErrorCode.BAD_CREDENTIALS) {
                database.read(game, () -> profiles.findFirstOfEmail(email))
                        .ifPresent(first -> noteIfOwnPassword(game, first, password));
            }
            throw refusal;
        }
        noteExposure(game, proof);
        sealIfNeeded(game, proof, password);
        return proof;
    }

    private void sealIfNeeded(Game game, PasswordProof proof, String password) {
        if (proof.account().unseal(keys).isEmpty() && !keys.ids().isEmpty()) {
            database.change(game, () -> lock(proof).seal(keys, password));
        }
    }

    /** For a GameSpy client's answer to a challenge. It hashes nothing, so any thread may call it. */
    RetailProof byAnswer(Game game, RetailProfile profile, Predicate<String> isAnswered, InetAddress from) {
        String password = profile.account()
                .unseal(keys)
                .orElseThrow(
                        () -> new Refusal(
                                ErrorCode.BAD_CREDENTIALS,
                                "Choose Create once, with the same email and password (the retail password, if you have set one)."));
        require(game, profile.account(), from, () -> isAnswered.test(password));
        RetailProof proven = new RetailProof(profile, password);
        noteExposure(game, proven.proof());
        return proven;
    }

    /** For what a game has sent in place of a retail password. It is refused, but it has been on the wire all the same. */
    void noteIfOwnPassword(Game game, RetailProfile profile, String password) {
        PasswordProof own = profile.proofFor(LoginProtocol.HTTP);
        if (own.account().retailHash() != null && hasher.matches(password, own.hash())) {
            database.change(game, () -> lock(own).markExposed());
        }
    }

    private void noteExposure(Game game, PasswordProof proof) {
        if (proof.account().isNewlyExposedByGames()) {
            database.change(game, () -> lock(proof).markExposed());
        }
    }

    /** Whether the proven account has this as its retail password. */
    boolean isRetailPassword(PasswordProof proof, String password) {
        String hash = proof.account().retailHash();
        return hash != null && hasher.matches(password, hash);
    }

    /** Inside a write: locks the account, provided that it still has the password that was proven. */
    Account lock(PasswordProof proof) {
        return accounts.findLockedById(proof.account().id())
                .filter(account -> account.hashFor(proof.protocol()).equals(proof.hash()))
                .orElseThrow(PasswordVerifier::wrong);
    }

    static Refusal wrong() {
        return new Refusal(
                ErrorCode.BAD_CREDENTIALS, "The password is wrong, or there is no such player in this game.");
    }

    private PasswordProof byEmail(Game game, String email, String password, InetAddress from, LoginProtocol protocol) {
        Optional<PasswordProof> claim =
                database.read(game, () -> profiles.findFirstOfEmail(email)).map(first -> first.proofFor(protocol));
        return check(game, claim, "email/" + Ids.hashOf(Account.keyOf(email)), password, from);
    }

    private PasswordProof check(
            Game game, Optional<PasswordProof> claim, String nameTried, String password, InetAddress from) {
        if (claim.isEmpty()) {
            throttle.check(game.id(), nameTried, false, from, () -> {
                // Takes as long as a wrong password does.
                hasher.hash(password);
                return false;
            });
            throw wrong();
        }
        PasswordProof proof = claim.get();
        require(game, proof.account(), from, () -> hasher.matches(password, proof.hash()));
        return proof;
    }

    private void require(Game game, Account account, InetAddress from, BooleanSupplier isRight) {
        // A shared account is at home everywhere, or one stranger's guesses would lock all its players out.
        boolean known =
                account.isSharedIn(game) || database.read(game, () -> knownAddresses.contains(account.id(), from));
        if (!throttle.check(game.id(), Long.toString(account.id()), known, from, isRight)) {
            throw wrong();
        }
    }
}
