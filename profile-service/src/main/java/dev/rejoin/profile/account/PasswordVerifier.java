package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.PasswordThrottle;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.RateLimiter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;

/** The one place where a password is checked, and so where guessing is throttled. Call it on {@link PasswordHasher}. */
@Service
public class PasswordVerifier {
    private final GameDatabase database;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final KnownAddresses knownAddresses;
    private final PasswordHasher passwords;
    private final PasswordThrottle passwordThrottle;
    private final SealingKeys keys;
    private final MeterRegistry meters;

    /** A password was right. It may have been changed since: {@link #lock} makes sure. */
    public static final class Proof {
        private final Account account;
        private final Profile profile;

        private final boolean retail;

        private Proof(Account account, Profile profile, boolean retail) {
            this.retail = retail;
            this.account = account;
            this.profile = profile;
        }

        public Profile profile() {
            return profile;
        }

        public OwnProfile.Access access() {
            return account.access();
        }

        /** Knowing a shared account's password gives no right to lock its other players out. */
        Proof requireOwner(Game game) {
            if (account.isSharedIn(game)) {
                throw Refusal.forbidden("All players of this game share this account. Only an admin can change it.");
            }
            return this;
        }

        private String hashIn(Account current) {
            return retail ? current.gameSpyHash() : current.passwordHash();
        }
    }

    /** A GameSpy client knows this password. */
    public record Unsealed(Proof proof, String password) {
        Unsealed as(Profile sibling) {
            return new Unsealed(new Proof(proof.account, sibling, true), password);
        }

        @Override
        public String toString() {
            return "Unsealed[" + proof.profile.id() + "]";
        }
    }

    private record Claim(Proof unproven, boolean fromKnownAddress) {
        String target() {
            return Long.toString(unproven.account.id());
        }
    }

    PasswordVerifier(
            GameDatabase database,
            AccountRepository accounts,
            ProfileRepository profiles,
            KnownAddresses knownAddresses,
            PasswordHasher passwords,
            RateLimiter limiter,
            SealingKeys keys,
            MeterRegistry meters) {
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.knownAddresses = knownAddresses;
        this.passwords = passwords;
        this.passwordThrottle = new PasswordThrottle(limiter);
        this.keys = keys;
        this.meters = meters;
    }

    /** Proves the account's first profile. */
    public Proof byEmail(Game game, String email, String password, InetAddress from) {
        String key = Account.keyOf(email);
        return check(game, "email/" + Ids.hashOf(key), password, from, () -> firstOf(key, false));
    }

    public Proof byProfile(Game game, int profileId, String password, InetAddress from) {
        return check(game, "profile/" + profileId, password, from, () -> of(profileId, false));
    }

    /** For a password that a GameSpy client has sent unhashed. Only this seals the password of an existing account. */
    Proof byRetailPassword(Game game, String email, String password, InetAddress from) {
        String key = Account.keyOf(email);
        Proof proof = check(game, "email/" + Ids.hashOf(key), password, from, () -> firstOf(key, true));
        if (proof.account.unseal(keys).isEmpty() && !keys.ids().isEmpty()) {
            database.change(game, () -> lock(proof).seal(keys, password));
        }
        return proof;
    }

    /** For a GameSpy client's answer to a challenge. It hashes nothing, so any thread may call it. */
    Unsealed byAnswer(Game game, int profileId, Predicate<String> isAnswered, InetAddress from) {
        Claim claim = claim(game, from, () -> of(profileId, true)).orElseThrow(PasswordVerifier::wrong);
        String password = claim.unproven()
                .account
                .unseal(keys)
                .orElseThrow(
                        () -> new Refusal(
                                ErrorCode.BAD_CREDENTIALS,
                                "Choose Create once, with the same email and password (the retail password, if you have set one)."));
        throttled(game, claim.target(), claim.fromKnownAddress(), from, () -> isAnswered.test(password));
        return new Unsealed(claim.unproven(), password);
    }

    /** Whether the proven account has this as its retail password. */
    boolean isRetailPassword(Proof proof, String password) {
        String hash = proof.account.retailHash();
        return hash != null && passwords.matches(password, hash);
    }

    /** Inside a write: locks the account for a login, and remembers where that came from. */
    public void admit(Proof proof, InetAddress from) {
        knownAddresses.add(lock(proof).id(), from);
    }

    /** Inside a write: locks the account, provided that it still has the password that was proven. */
    Account lock(Proof proof) {
        return accounts.findLockedById(proof.account.id())
                .filter(account -> proof.hashIn(account).equals(proof.hashIn(proof.account)))
                .orElseThrow(PasswordVerifier::wrong);
    }

    private Optional<Proof> firstOf(String emailKey, boolean retail) {
        return accounts.findByEmailKey(emailKey)
                .flatMap(account -> profiles.findByAccountIdOrderById(account.id()).stream()
                        .findFirst()
                        .map(profile -> new Proof(account, profile, retail)));
    }

    private Optional<Proof> of(int profileId, boolean retail) {
        return profiles.findById(profileId)
                .flatMap(profile ->
                        accounts.findById(profile.accountId()).map(account -> new Proof(account, profile, retail)));
    }

    private Proof check(
            Game game, String nameTried, String password, InetAddress from, Supplier<Optional<Proof>> lookUp) {
        Claim claim = claim(game, from, lookUp).orElse(null);
        throttled(
                game,
                claim == null ? nameTried : claim.target(),
                claim != null && claim.fromKnownAddress(),
                from,
                () -> {
                    if (claim == null) {
                        // Takes as long as a wrong password does.
                        passwords.hash(password);
                        return false;
                    }
                    return passwords.matches(password, claim.unproven().hashIn(claim.unproven().account));
                });
        return requireNonNull(claim).unproven();
    }

    private Optional<Claim> claim(Game game, InetAddress from, Supplier<Optional<Proof>> lookUp) {
        // A shared account is at home everywhere, or one stranger's guesses would lock all its players out.
        return database.read(
                game,
                () -> lookUp.get()
                        .map(proof -> new Claim(
                                proof,
                                proof.account.isSharedIn(game) || knownAddresses.contains(proof.account.id(), from))));
    }

    private void throttled(Game game, String target, boolean known, InetAddress from, BooleanSupplier isRight) {
        if (!passwordThrottle.check(game.id() + "/" + target, known, from, isRight)) {
            meters.counter("rejoin.passwords.wrong", "game", game.id()).increment();
            throw wrong();
        }
    }

    private static Refusal wrong() {
        return new Refusal(
                ErrorCode.BAD_CREDENTIALS, "The password is wrong, or there is no such player in this game.");
    }
}
