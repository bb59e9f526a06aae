package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** What an admin may see of a player, and do to their account. */
@Service
public class AccountModeration {
    private final GameDatabase database;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final ProfileService lookUp;
    private final AccountService lifecycle;
    private final KnownAddresses addresses;
    private final PasswordHasher passwords;
    private final SealingKeys keys;
    private final Limits limits;
    private final ApplicationEventPublisher publisher;
    private final AuditRecorder audit;

    /** @param addresses where the account has logged in from, the latest first */
    public record Dossier(
            @JsonUnwrapped ProfileView profile,
            long account,
            @Nullable String email,
            List<String> addresses) {}

    public record Change(
            @Nullable String password,
            @JsonProperty("protected") @Nullable Map<String, @Nullable String> protectedData) {}

    AccountModeration(
            GameDatabase database,
            AccountRepository accounts,
            ProfileRepository profiles,
            ProfileService lookUp,
            AccountService lifecycle,
            KnownAddresses addresses,
            PasswordHasher passwords,
            SealingKeys keys,
            Limits limits,
            ApplicationEventPublisher publisher,
            AuditRecorder audit) {
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.lookUp = lookUp;
        this.lifecycle = lifecycle;
        this.addresses = addresses;
        this.passwords = passwords;
        this.keys = keys;
        this.limits = limits;
        this.publisher = publisher;
        this.audit = audit;
    }

    /** Inside a write: locks a profile's account, so that a login comes wholly before the write or after it. */
    public SanctionTarget lock(int profileId) {
        return SanctionTarget.of(lockAccountOf(profileId), profiles.require(profileId));
    }

    public Dossier get(Game game, int id) {
        ProfileView profile = lookUp.get(game, id);
        return database.read(game, () -> dossier(profile)).orElseThrow(() -> unknown(id));
    }

    public Page<Dossier> byName(Game game, String prefix, Paging paging) {
        return dossiers(game, lookUp.byPrefix(game, prefix, paging));
    }

    public Page<Dossier> byEmail(Game game, String email, Paging paging) {
        List<Integer> ids = database.read(
                game,
                () -> accounts.findByEmailKey(Account.keyOf(email)).stream()
                        .flatMap(account -> profiles.findByAccountIdOrderById(account.id()).stream())
                        .map(Profile::id)
                        .toList());
        return ids.isEmpty() ? Page.whole(List.of()) : dossiers(game, lookUp.byIds(game, ids, paging));
    }

    public Dossier change(Game game, int id, Change change) {
        Map<String, @Nullable String> pairs = change.protectedData();
        if (change.password() == null && pairs == null) {
            throw Refusal.invalid("Give 'password', 'protected' or both.");
        }
        String hash = change.password() == null
                ? null
                : passwords.hash(
                        InputChecks.newPassword("password", change.password(), limits.of(Limit.PASSWORD_LENGTH)));
        database.change(game, () -> {
            Account account = lockAccountOf(id);
            if (hash != null) {
                account.reset(game, keys, requireNonNull(change.password()), hash);
                publisher.publishEvent(new PasswordReset(game, account.id()));
                audit.record(game, "reset-password", "profile:" + id, Map.of());
            }
            if (pairs != null) {
                Profile profile = profiles.require(id);
                profile.protect(InputChecks.pairs("protected", profile.card().protectedData(), pairs, limits.data()));
                publisher.publishEvent(new ProfileChanged(game, id));
                audit.record(game, "protect", "profile:" + id, pairs);
            }
        });
        return get(game, id);
    }

    /** For a player who cannot log in to do it themselves, such as a banned one. */
    public void erase(Game game, int id) {
        database.change(game, () -> {
            lifecycle.erase(game, lockAccountOf(id));
            audit.record(game, "erase", "profile:" + id, Map.of());
        });
    }

    /** The profile itself is not read before the lock, or a change that came in between would be overwritten. */
    private Account lockAccountOf(int profileId) {
        return profiles.findAccountId(profileId)
                .flatMap(accounts::findLockedById)
                .orElseThrow(() -> unknown(profileId));
    }

    private Page<Dossier> dossiers(Game game, Page<ProfileView> page) {
        return new Page<>(
                database.read(
                        game,
                        () -> page.items().stream()
                                .flatMap(profile -> dossier(profile).stream())
                                .toList()),
                page.next());
    }

    private Optional<Dossier> dossier(ProfileView profile) {
        return profiles.findAccountId(profile.id())
                .flatMap(accounts::findById)
                .map(account -> new Dossier(profile, account.id(), account.email(), addresses.of(account.id())));
    }

    private static Refusal unknown(int id) {
        return Refusal.notFound("There is no profile " + id + ".");
    }
}
