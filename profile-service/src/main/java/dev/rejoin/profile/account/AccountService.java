package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Service;

/** Signing up, changing the email, and erasing an account. */
@Service
public class AccountService {
    private final GameDatabase database;
    private final AccountRegistry registry;
    private final PasswordVerifier verifier;
    private final PasswordHasher hasher;
    private final RatingCache ratings;
    private final Limits limits;
    private final RateLimiter limiter;

    public record SignUp(
            @Nullable String name,
            @Nullable String password,
            @Nullable String email,
            @Nullable Map<String, @Nullable String> data) {}

    AccountService(
            GameDatabase database,
            AccountRegistry registry,
            PasswordVerifier verifier,
            PasswordHasher hasher,
            RatingCache ratings,
            Limits limits,
            RateLimiter limiter) {
        this.database = database;
        this.registry = registry;
        this.verifier = verifier;
        this.hasher = hasher;
        this.ratings = ratings;
        this.limits = limits;
        this.limiter = limiter;
    }

    public CompletableFuture<OwnProfile> signUp(Game game, SignUp request, @Nullable RequestKey key, InetAddress from) {
        String name = InputChecks.name("name", request.name(), limits.of(Limit.NAME_LENGTH));
        String password = AccountFields.newPassword("password", request.password(), limits);
        String email = request.email() == null ? null : AccountFields.email(request.email(), limits);
        Map<String, String> data = AccountFields.data(Map.of(), request.data(), limits);
        limiter.take(Rate.SIGN_UPS_PER_ADDRESS, from);
        return hasher.submit(from, () -> {
            String hash = hasher.hash(password);
            try {
                Profile profile = database.write(
                        game, () -> registry.create(game, new Account(email, hash), name, data, key, from));
                return new OwnProfile(ratings.view(game, profile.summary()), new OwnProfile.Access(email, false));
            } catch (DataIntegrityViolationException e) {
                throw emailTaken();
            }
        });
    }

    public CompletableFuture<?> setEmail(Caller caller, @Nullable String password, @Nullable String replacement) {
        String email = AccountFields.email(replacement, limits);
        return verifier.asOwner(caller, AccountFields.password("password", password, limits), proof -> {
            try {
                database.change(
                        caller.game(),
                        () -> registry.setEmail(caller.game(), verifier.lock(proof), proof.profile(), email));
            } catch (DataIntegrityViolationException e) {
                throw emailTaken();
            }
        });
    }

    /** The email is the one thing that must be unique, and only its index can decide a race. */
    private static Refusal emailTaken() {
        return new Refusal(ErrorCode.EMAIL_TAKEN, "An account in this game already has that email.");
    }

    public CompletableFuture<?> erase(Caller caller, @Nullable String password) {
        return verifier.asOwner(
                caller,
                AccountFields.password("password", password, limits),
                proof -> database.change(caller.game(), () -> registry.erase(caller.game(), verifier.lock(proof))));
    }
}
