package dev.rejoin.profile.account;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The one place where a password is checked, and so where guessing is throttled. Call it on {@link PasswordWork}. */
@Service
public class Credentials {
    private final GameDatabase database;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final KnownAddresses knownAddresses;
    private final PasswordWork passwords;
    private final RateLimiter limiter;
    private final MeterRegistry meters;

    /** A password was right. It may have been changed since: {@link #lock} makes sure. */
    public static final class Proof {
        private final Account account;
        private final Profile profile;

        private Proof(Account account, Profile profile) {
            this.account = account;
            this.profile = profile;
        }

        public Profile profile() {
            return profile;
        }

        public @Nullable String email() {
            return account.email();
        }
    }

    private record Claim(Proof unproven, boolean fromKnownAddress) {}

    Credentials(
            GameDatabase database,
            AccountRepository accounts,
            ProfileRepository profiles,
            KnownAddresses knownAddresses,
            PasswordWork passwords,
            RateLimiter limiter,
            MeterRegistry meters) {
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.knownAddresses = knownAddresses;
        this.passwords = passwords;
        this.limiter = limiter;
        this.meters = meters;
    }

    /** Proves the account's first profile. */
    public Proof byEmail(Game game, String email, String password, InetAddress from) {
        String key = Account.keyOf(email);
        return check(
                game,
                "email/" + Ids.hashOf(key),
                password,
                from,
                () -> accounts.findByEmailKey(key)
                        .flatMap(account -> profiles.findByAccountIdOrderById(account.id()).stream()
                                .findFirst()
                                .map(profile -> new Proof(account, profile))));
    }

    public Proof byProfile(Game game, int profileId, String password, InetAddress from) {
        return check(
                game,
                "profile/" + profileId,
                password,
                from,
                () -> profiles.findById(profileId)
                        .flatMap(profile ->
                                accounts.findById(profile.accountId()).map(account -> new Proof(account, profile))));
    }

    /** Inside a write: locks the account for a login, and remembers where that came from. */
    public void admit(Proof proof, InetAddress from) {
        knownAddresses.add(lock(proof).id(), from);
    }

    /** Inside a write: locks the account, provided that it still has the password that was proven. */
    Account lock(Proof proof) {
        return accounts.findLockedById(proof.account.id())
                .filter(account -> account.passwordHash().equals(proof.account.passwordHash()))
                .orElseThrow(Credentials::wrong);
    }

    private Proof check(
            Game game, String nameTried, String password, InetAddress from, Supplier<Optional<Proof>> lookUp) {
        Claim claim = database.read(
                        game,
                        () -> lookUp.get()
                                .map(proof -> new Claim(proof, knownAddresses.contains(proof.account.id(), from))))
                .orElse(null);
        String address = Addresses.subscriber(from);
        String target = game.id() + "/"
                + (claim == null ? nameTried : claim.unproven().account.id());
        // An address that has logged in before has an allowance of its own, so guessers cannot lock the owner out.
        boolean known = claim != null && claim.fromKnownAddress();
        String accountKey = known ? target + "/" + address : target;
        String addressKey = known ? accountKey : address;
        limiter.take(Rate.WRONG_PASSWORDS_PER_ADDRESS, addressKey, from);
        try {
            limiter.take(Rate.WRONG_PASSWORDS_PER_ACCOUNT, accountKey, from);
        } catch (Refusal throttled) {
            // No password was tried, and one player's retries must not use up what their neighbours share.
            limiter.giveBack(Rate.WRONG_PASSWORDS_PER_ADDRESS, addressKey, from);
            throw throttled;
        }
        if (claim == null) {
            // Takes as long as a wrong password does.
            passwords.hash(password);
        } else if (passwords.matches(password, claim.unproven().account.passwordHash())) {
            limiter.giveBack(Rate.WRONG_PASSWORDS_PER_ADDRESS, addressKey, from);
            limiter.giveBack(Rate.WRONG_PASSWORDS_PER_ACCOUNT, accountKey, from);
            return claim.unproven();
        }
        meters.counter("rejoin.passwords.wrong", "game", game.id()).increment();
        throw wrong();
    }

    private static Refusal wrong() {
        return new Refusal(Code.BAD_CREDENTIALS, "The password is wrong, or there is no such player in this game.");
    }
}
