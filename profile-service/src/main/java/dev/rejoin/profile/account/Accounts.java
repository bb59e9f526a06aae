package dev.rejoin.profile.account;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.PlayerRef;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Receipts;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Ratings;
import dev.rejoin.platform.hop.RequestKey;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Caller;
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
class Accounts {
    private static final Pattern EMAIL = Pattern.compile("[^@\\s]+@[^@\\s]+");

    private final GameDatabase database;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final Credentials credentials;
    private final PasswordWork passwords;
    private final Receipts receipts;
    private final Ratings ratings;
    private final Limits limits;
    private final RateLimiter limiter;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;
    private final MeterRegistry meters;

    record SignUp(
            @Nullable String name,
            @Nullable String password,
            @Nullable String email,
            @Nullable Map<String, @Nullable String> data) {}

    Accounts(
            GameDatabase database,
            AccountRepository accounts,
            ProfileRepository profiles,
            Credentials credentials,
            PasswordWork passwords,
            Receipts receipts,
            Ratings ratings,
            Limits limits,
            RateLimiter limiter,
            ApplicationEventPublisher publisher,
            Clock clock,
            MeterRegistry meters) {
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.credentials = credentials;
        this.passwords = passwords;
        this.receipts = receipts;
        this.ratings = ratings;
        this.limits = limits;
        this.limiter = limiter;
        this.publisher = publisher;
        this.clock = clock;
        this.meters = meters;
    }

    CompletableFuture<OwnProfile> signUp(Game game, SignUp request, @Nullable RequestKey key, InetAddress from) {
        String name = Input.name("name", request.name(), limits.of(Limit.NAME_LENGTH));
        String password = Input.newPassword("password", request.password(), limits.of(Limit.PASSWORD_LENGTH));
        String email = request.email() == null ? null : email(request.email());
        Map<String, String> data = ProfileTexts.data(Map.of(), request.data(), limits);
        limiter.take(Rate.SIGN_UPS_PER_ADDRESS, from);
        return passwords.submit(from, () -> {
            String hash = passwords.hash(password);
            try {
                Profile profile = database.write(
                        game,
                        () -> receipts.recall(key)
                                .map(this::madeBefore)
                                .orElseGet(() -> create(game, new Account(email, hash), name, data, key, from)));
                return new OwnProfile(ratings.view(game, profile.card()), new OwnProfile.Access(email, false));
            } catch (DataIntegrityViolationException e) {
                throw emailTaken();
            }
        });
    }

    CompletableFuture<?> setEmail(Caller caller, @Nullable String password, @Nullable String replacement) {
        String email = email(Input.required("email", replacement));
        return withPassword(caller, password("password", password), proof -> {
            try {
                database.change(caller.game(), () -> {
                    Account account = credentials.lock(proof);
                    account.setEmail(email);
                    // Now, so that the asker learns nothing of the sanctions of whoever has the email.
                    accounts.flush();
                    publisher.publishEvent(new EmailChanged(caller.game(), Holder.of(account, proof.profile())));
                });
            } catch (DataIntegrityViolationException e) {
                throw emailTaken();
            }
        });
    }

    /** The email is the one thing that must be unique, and only its index can decide a race. */
    private static Refusal emailTaken() {
        return new Refusal(Code.EMAIL_TAKEN, "An account in this game already has that email.");
    }

    CompletableFuture<?> changePassword(Caller caller, @Nullable String current, @Nullable String replacement) {
        String newPassword = Input.newPassword("new", replacement, limits.of(Limit.PASSWORD_LENGTH));
        return withPassword(caller, password("current", current), proof -> {
            if (credentials.isRetailPassword(proof, newPassword)) {
                throw Refusal.invalid("'new' must differ from the retail password.");
            }
            String hash = passwords.hash(newPassword);
            database.change(caller.game(), () -> {
                credentials.lock(proof).setPasswordHash(hash);
                publisher.publishEvent(new PasswordChanged(caller));
            });
        });
    }

    /** The database's cascades take the profiles, friendships, blocks and messages with the account. */
    CompletableFuture<?> erase(Caller caller, @Nullable String password) {
        return withPassword(
                caller,
                password("password", password),
                proof -> database.change(caller.game(), () -> erase(caller.game(), credentials.lock(proof))));
    }

    /** Inside a write that holds the account's lock. */
    void erase(Game game, Account account) {
        List<PlayerRef> owned = profiles.findByAccountIdOrderById(account.id()).stream()
                .map(Profile::ref)
                .toList();
        publisher.publishEvent(new AccountErased(game, account.id(), owned));
        accounts.delete(account);
    }

    private Profile madeBefore(Receipts.Receipt receipt) {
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
        publisher.publishEvent(new AccountCreated(game, Holder.of(account, profile), from));
        receipts.remember(key, new Receipts.Receipt(Integer.toString(profile.id()), now));
        publisher.publishEvent(new ProfileChanged(game, profile.id()));
        database.afterCommit(meters.counter("rejoin.signups", "game", game.id())::increment);
        return profile;
    }

    CompletableFuture<?> withPassword(Caller caller, String password, Consumer<Credentials.Proof> action) {
        limiter.take(Rate.LOGINS_PER_ADDRESS, caller.address());
        return passwords.submit(caller.address(), () -> {
            action.accept(credentials
                    .byProfile(caller.game(), caller.profileId(), password, caller.address())
                    .requireOwner(caller.game()));
            return true;
        });
    }

    String password(String field, @Nullable String value) {
        return Input.line(field, value, limits.of(Limit.PASSWORD_LENGTH));
    }

    String email(String value) {
        String email = Input.line("email", value.strip(), limits.of(Limit.EMAIL_LENGTH));
        if (!EMAIL.matcher(email).matches()) {
            throw Refusal.invalid("'email' must have the form name@domain.");
        }
        return email;
    }
}
