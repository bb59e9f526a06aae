package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.IdempotencyRecords;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Service;

/** Signing up, changing the email or the password, and erasing an account. */
@Service
public class AccountService {
    private static final Pattern EMAIL = Pattern.compile("[^@\\s]+@[^@\\s]+");

    private final GameDatabase database;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final PasswordVerifier passwordVerifier;
    private final PasswordHasher passwords;
    private final IdempotencyRecords idempotencyRecords;
    private final RatingCache ratings;
    private final Limits limits;
    private final RateLimiter limiter;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;
    private final MeterRegistry meters;

    public record SignUp(
            @Nullable String name,
            @Nullable String password,
            @Nullable String email,
            @Nullable Map<String, @Nullable String> data) {}

    AccountService(
            GameDatabase database,
            AccountRepository accounts,
            ProfileRepository profiles,
            PasswordVerifier passwordVerifier,
            PasswordHasher passwords,
            IdempotencyRecords idempotencyRecords,
            RatingCache ratings,
            Limits limits,
            RateLimiter limiter,
            ApplicationEventPublisher publisher,
            Clock clock,
            MeterRegistry meters) {
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.passwordVerifier = passwordVerifier;
        this.passwords = passwords;
        this.idempotencyRecords = idempotencyRecords;
        this.ratings = ratings;
        this.limits = limits;
        this.limiter = limiter;
        this.publisher = publisher;
        this.clock = clock;
        this.meters = meters;
    }

    public CompletableFuture<OwnProfile> signUp(Game game, SignUp request, @Nullable RequestKey key, InetAddress from) {
        String name = InputChecks.name("name", request.name(), limits.of(Limit.NAME_LENGTH));
        String password = InputChecks.newPassword("password", request.password(), limits.of(Limit.PASSWORD_LENGTH));
        String email = request.email() == null ? null : email(request.email());
        Map<String, String> data = ProfileTexts.data(Map.of(), request.data(), limits);
        limiter.take(Rate.SIGN_UPS_PER_ADDRESS, from);
        return passwords.submit(from, () -> {
            String hash = passwords.hash(password);
            try {
                Profile profile = database.write(
                        game,
                        () -> idempotencyRecords
                                .recall(key)
                                .map(this::madeBefore)
                                .orElseGet(() -> create(game, new Account(email, hash), name, data, key, from)));
                return new OwnProfile(ratings.view(game, profile.card()), new OwnProfile.Access(email, false));
            } catch (DataIntegrityViolationException e) {
                throw emailTaken();
            }
        });
    }

    public CompletableFuture<?> setEmail(Caller caller, @Nullable String password, @Nullable String replacement) {
        String email = email(InputChecks.required("email", replacement));
        return withPassword(caller, password("password", password), proof -> {
            try {
                database.change(caller.game(), () -> {
                    Account account = passwordVerifier.lock(proof);
                    account.setEmail(email);
                    // Now, so that the asker learns nothing of the sanctions of whoever has the email.
                    accounts.flush();
                    publisher.publishEvent(
                            new EmailChanged(caller.game(), SanctionTarget.of(account, proof.profile())));
                });
            } catch (DataIntegrityViolationException e) {
                throw emailTaken();
            }
        });
    }

    /** The email is the one thing that must be unique, and only its index can decide a race. */
    private static Refusal emailTaken() {
        return new Refusal(ErrorCode.EMAIL_TAKEN, "An account in this game already has that email.");
    }

    public CompletableFuture<?> changePassword(Caller caller, @Nullable String current, @Nullable String replacement) {
        String newPassword = InputChecks.newPassword("new", replacement, limits.of(Limit.PASSWORD_LENGTH));
        return withPassword(caller, password("current", current), proof -> {
            if (passwordVerifier.isRetailPassword(proof, newPassword)) {
                throw Refusal.invalid("'new' must differ from the retail password.");
            }
            String hash = passwords.hash(newPassword);
            database.change(caller.game(), () -> {
                passwordVerifier.lock(proof).setPasswordHash(hash);
                publisher.publishEvent(new PasswordChanged(caller));
            });
        });
    }

    /** The database's cascades take the profiles, friendships, blocks and messages with the account. */
    public CompletableFuture<?> erase(Caller caller, @Nullable String password) {
        return withPassword(
                caller,
                password("password", password),
                proof -> database.change(caller.game(), () -> erase(caller.game(), passwordVerifier.lock(proof))));
    }

    /** Inside a write that holds the account's lock. */
    void erase(Game game, Account account) {
        List<PlayerRef> owned = profiles.findByAccountIdOrderById(account.id()).stream()
                .map(Profile::ref)
                .toList();
        publisher.publishEvent(new AccountErased(game, account.id(), owned));
        accounts.delete(account);
    }

    private Profile madeBefore(IdempotencyRecords.Receipt receipt) {
        return profiles.findById(Integer.parseInt(receipt.createdId()))
                .orElseThrow(() -> Refusal.conflict("The profile that this Idempotency-Key made has been erased."));
    }

    Profile create(
            Game game,
            Account account,
            String name,
            Map<String, String> data,
            @Nullable RequestKey key,
            InetAddress from) {
        Instant now = clock.instant();
        Profile profile = profiles.save(new Profile(accounts.save(account).id(), name, data, now));
        publisher.publishEvent(new AccountCreated(game, SanctionTarget.of(account, profile), from));
        idempotencyRecords.remember(key, new IdempotencyRecords.Receipt(Integer.toString(profile.id()), now));
        publisher.publishEvent(new ProfileChanged(game, profile.id()));
        database.afterCommit(meters.counter("rejoin.signups", "game", game.id())::increment);
        return profile;
    }

    CompletableFuture<?> withPassword(Caller caller, String password, Consumer<PasswordVerifier.Proof> action) {
        limiter.take(Rate.LOGINS_PER_ADDRESS, caller.address());
        return passwords.submit(caller.address(), () -> {
            action.accept(passwordVerifier
                    .byProfile(caller.game(), caller.profileId(), password, caller.address())
                    .requireOwner(caller.game()));
            return true;
        });
    }

    String password(String field, @Nullable String value) {
        return InputChecks.line(field, value, limits.of(Limit.PASSWORD_LENGTH));
    }

    String email(String value) {
        String email = InputChecks.line("email", value.strip(), limits.of(Limit.EMAIL_LENGTH));
        if (!EMAIL.matcher(email).matches()) {
            throw Refusal.invalid("'email' must have the form name@domain.");
        }
        return email;
    }
}
