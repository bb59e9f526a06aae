package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Finds the account and the profile that a GameSpy game names, for whoever has the password. */
@Service
public class RetailAuthenticator {
    private final GameDatabase database;
    private final RetailProfileRepository repository;
    private final PasswordVerifier verifier;
    private final PasswordHasher hasher;
    private final SealingKeys keys;
    private final Limits limits;
    private final RateLimiter limiter;

    RetailAuthenticator(
            GameDatabase database,
            RetailProfileRepository repository,
            PasswordVerifier verifier,
            PasswordHasher hasher,
            SealingKeys keys,
            Limits limits,
            RateLimiter limiter) {
        this.database = database;
        this.repository = repository;
        this.verifier = verifier;
        this.hasher = hasher;
        this.keys = keys;
        this.limits = limits;
        this.limiter = limiter;
    }

    public boolean isKnown(Game game, @Nullable String email, InetAddress from) {
        limiter.take(Rate.LOGINS_PER_ADDRESS, from);
        return email != null && email.indexOf('\0') < 0 && !ownedBy(game, email).isEmpty();
    }

    /** All the profiles of an account, oldest first. */
    public CompletableFuture<List<RetailProfile>> profilesOf(
            Game game, @Nullable String email, @Nullable String password, InetAddress from) {
        String checked = AccountFields.password("password", password, limits);
        if (!isKnown(game, email, from)) {
            throw unknownEmail();
        }
        return hasher.submit(from, () -> {
            long accountId = verifier.byRetailPassword(game, requireNonNull(email), checked, from)
                    .account()
                    .id();
            return database.read(game, () -> repository.findByAccount(accountId));
        });
    }

    /** Which of an account's profiles a nick stands for. In a shared account any will do, so no renaming locks players out. */
    public static RetailProfile choose(Game game, List<RetailProfile> owned, String nick) {
        return RetailProfile.named(game, owned, nick)
                .or(() -> owned.stream().filter(first -> isShared(game)).findFirst())
                .orElseThrow(() -> WrongField.NICK.refusal(
                        ErrorCode.NOT_FOUND, "This account has no nick " + InputChecks.quote(nick) + "."));
    }

    /** The password is checked before the nick, so a stranger learns no nick of an email. */
    public RetailProof byNick(Game game, String nick, String email, Predicate<String> isAnswered, InetAddress from) {
        keys.requireSome();
        List<RetailProfile> owned = ownedBy(game, InputChecks.line("email", email, limits.of(Limit.EMAIL_LENGTH)));
        if (owned.isEmpty()) {
            throw unknownEmail();
        }
        RetailProof first = verifier.byAnswer(game, owned.get(0), isAnswered, from);
        RetailProfile chosen = choose(game, owned, nick);
        if (!game.gamespy().isFixedNick(nick)
                && !isShared(game)
                && !nick.strip().equals(chosen.attributes().nick)) {
            database.change(game, () -> {
                verifier.lock(first.proof());
                repository.rememberNick(chosen.id(), nick.strip());
            });
        }
        return new RetailProof(chosen, first.password());
    }

    public RetailProof byUniqueNick(Game game, String uniqueNick, Predicate<String> isAnswered, InetAddress from) {
        keys.requireSome();
        RetailProfile profile = database.read(game, () -> repository.findByUniqueNick(uniqueNick))
                .orElseThrow(() -> WrongField.UNIQUE_NICK.refusal(
                        ErrorCode.NOT_FOUND, "Nobody in this game has that unique nick."));
        return verifier.byAnswer(game, profile, isAnswered, from);
    }

    private List<RetailProfile> ownedBy(Game game, String email) {
        return database.read(game, () -> repository.findByEmailKey(Account.keyOf(email)));
    }

    private static boolean isShared(Game game) {
        return game.gamespy().profiles().sharedAccount();
    }

    private static Refusal unknownEmail() {
        return WrongField.EMAIL.refusal(ErrorCode.NOT_FOUND, "No account in this game has that email.");
    }
}
