package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Service;

/** Finds or makes the account and the profile that a GameSpy game names. */
@Service
public class RetailAccounts {
    private final GameDatabase database;
    private final AccountService lifecycle;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final RetailProfiles nicks;
    private final RetailProfileTable table;
    private final PasswordVerifier passwordVerifier;
    private final PasswordHasher passwords;
    private final SealingKeys keys;
    private final Sanctions sanctions;
    private final RateLimiter limiter;

    public record SignUp(
            @Nullable String email,
            @Nullable String password,
            @Nullable String nick,
            String uniqueNick) {}

    /** @param existed the account had that nick already, which tells a game to log in */
    public record Created(long accountId, int profileId, boolean existed) {}

    RetailAccounts(
            GameDatabase database,
            AccountService lifecycle,
            AccountRepository accounts,
            ProfileRepository profiles,
            RetailProfiles nicks,
            RetailProfileTable table,
            PasswordVerifier passwordVerifier,
            PasswordHasher passwords,
            SealingKeys keys,
            Sanctions sanctions,
            RateLimiter limiter) {
        this.database = database;
        this.lifecycle = lifecycle;
        this.accounts = accounts;
        this.profiles = profiles;
        this.nicks = nicks;
        this.table = table;
        this.passwordVerifier = passwordVerifier;
        this.passwords = passwords;
        this.keys = keys;
        this.sanctions = sanctions;
        this.limiter = limiter;
    }

    /** A game's "Create": a new account, or with the right password a nick of an old one. Either way the password is sealed. */
    public CompletableFuture<Created> create(Game game, SignUp request, InetAddress from) {
        keys.requireSome();
        String email = lifecycle.email(InputChecks.required("email", request.email()));
        String password = lifecycle.password("password", request.password());
        String nick = nicks.nick(request.nick());
        limiter.take(Rate.LOGINS_PER_ADDRESS, from);
        return passwords.submit(from, () -> {
            if (!exists(game, email)) {
                limiter.take(Rate.SIGN_UPS_PER_ADDRESS, from);
                Account account = new Account(email, passwords.hash(password));
                account.seal(keys, password);
                try {
                    return database.write(game, () -> {
                        Profile profile = lifecycle.create(game, account, nick, Map.of(), null, from);
                        if (!game.gamespy().isFixedNick(nick)) {
                            table.saveNick(profile.id(), nick);
                        }
                        return finish(game, profile.id(), request, false);
                    });
                } catch (DataIntegrityViolationException lostARace) {
                    // The same email was signed up meanwhile, so the password decides.
                }
            }
            PasswordVerifier.Proof proof = passwordVerifier.byRetailPassword(game, email, password, from);
            return database.write(
                    game, () -> join(game, passwordVerifier.lock(proof).id(), nick, request, from));
        });
    }

    public boolean isKnown(Game game, @Nullable String email, InetAddress from) {
        limiter.take(Rate.LOGINS_PER_ADDRESS, from);
        return email != null && email.indexOf('\0') < 0 && exists(game, email);
    }

    /** All the profiles of an account, for whoever has its password. */
    public CompletableFuture<List<RetailProfile>> profilesOf(
            Game game, @Nullable String email, @Nullable String password, InetAddress from) {
        String checked = lifecycle.password("password", password);
        if (!isKnown(game, email, from)) {
            throw unknownEmail();
        }
        return passwords.submit(from, () -> {
            long accountId = passwordVerifier
                    .byRetailPassword(game, requireNonNull(email), checked, from)
                    .profile()
                    .accountId();
            return database.read(game, () -> table.ofAccount(accountId));
        });
    }

    /** Which of an account's profiles a nick stands for. In a shared account any will do, so no renaming locks players out. */
    public static RetailProfile choose(Game game, List<RetailProfile> owned, String nick) {
        return find(game, owned, nick)
                .or(() -> owned.stream().filter(first -> isShared(game)).findFirst())
                .orElseThrow(() -> WrongField.NICK.refusal(
                        ErrorCode.NOT_FOUND, "This account has no nick " + InputChecks.quote(nick) + "."));
    }

    /** The password is checked before the nick, so a stranger learns no nick of an email. */
    public PasswordVerifier.Unsealed byNick(
            Game game, String nick, String email, Predicate<String> isAnswered, InetAddress from) {
        keys.requireSome();
        RetailProfile first = nicks.byEmail(game, email).orElseThrow(RetailAccounts::unknownEmail);
        PasswordVerifier.Unsealed unsealed = passwordVerifier.byAnswer(game, first.id(), isAnswered, from);
        RetailProfile chosen = choose(game, database.read(game, () -> table.ofAccount(first.accountId())), nick);
        if (!game.gamespy().isFixedNick(nick)
                && !isShared(game)
                && !nick.strip().equals(chosen.savedNick())) {
            database.change(game, () -> {
                passwordVerifier.lock(unsealed.proof());
                table.saveNick(chosen.id(), nick.strip());
            });
        }
        return unsealed.as(database.read(game, () -> profiles.require(chosen.id())));
    }

    public PasswordVerifier.Unsealed byUniqueNick(
            Game game, String uniqueNick, Predicate<String> isAnswered, InetAddress from) {
        keys.requireSome();
        RetailProfile profile = nicks.byUniqueNick(game, uniqueNick)
                .orElseThrow(() -> WrongField.UNIQUE_NICK.refusal(
                        ErrorCode.NOT_FOUND, "Nobody in this game has that unique nick."));
        return passwordVerifier.byAnswer(game, profile.id(), isAnswered, from);
    }

    /** The account's first nick ever is its first profile, so a player from HTTP keeps their friends and scores. */
    private Created join(Game game, long accountId, String nick, SignUp request, InetAddress from) {
        sanctions.banOf(game, accountId).ifPresent(ban -> {
            throw ban.asBan();
        });
        List<RetailProfile> owned = table.ofAccount(accountId);
        Optional<RetailProfile> existing = find(game, owned, nick);
        if (existing.isEmpty() && owned.get(0).savedNick() != null && !isShared(game)) {
            return finish(game, nicks.add(game, accountId, nick, from), request, false);
        }
        RetailProfile profile = existing.orElse(owned.get(0));
        if (profile.savedNick() == null && !game.gamespy().isFixedNick(nick)) {
            table.saveNick(profile.id(), nick);
        }
        return finish(game, profile.id(), request, existing.isPresent());
    }

    private Created finish(Game game, int profileId, SignUp request, boolean existed) {
        RetailProfile profile = table.require(profileId);
        if (profile.uniqueNick() == null
                && !request.uniqueNick().isEmpty()
                && sanctions.muteOf(game, profile.accountId()).isEmpty()) {
            table.saveUniqueNick(profileId, request.uniqueNick());
        }
        return new Created(profile.accountId(), profileId, existed);
    }

    private static Optional<RetailProfile> find(Game game, List<RetailProfile> owned, String nick) {
        return game.gamespy().isFixedNick(nick) ? owned.stream().findFirst() : RetailProfile.among(owned, nick);
    }

    private static boolean isShared(Game game) {
        return game.gamespy().profiles().sharedAccount();
    }

    private boolean exists(Game game, String email) {
        return database.read(game, () -> accounts.findByEmailKey(Account.keyOf(email)))
                .isPresent();
    }

    private static Refusal unknownEmail() {
        return WrongField.EMAIL.refusal(ErrorCode.NOT_FOUND, "No account in this game has that email.");
    }
}
