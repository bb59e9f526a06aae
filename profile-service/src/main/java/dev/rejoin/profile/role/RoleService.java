package dev.rejoin.profile.role;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.role.Role;
import dev.rejoin.platform.db.AuditRecorder;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.PasswordState;
import dev.rejoin.profile.account.ReusedPasswords;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Grants and revokes roles, which only the operator can. Whoever has overheard a password can change it, and the email
 * too, so nothing that a player does makes a password private again. Only a grant does.
 */
@Service
public class RoleService {
    /** Per game. Every request of a role holder reads them all. */
    private static final int MAX_HOLDERS = 100;

    private static final String CONFIRM =
            "Ask the player, by a way that you trust, whether they can log in and nobody else knows the password. Then grant the role with --confirmed.";

    private final GameDatabase database;
    private final RoleStore store;
    private final AccountLocks locks;
    private final ReusedPasswords reused;
    private final AuditRecorder audit;

    /** @param confirmed the player has told the operator that the present password is theirs */
    public record Order(
            @Nullable Integer profile,
            @Nullable String role,
            @Nullable Boolean confirmed) {}

    /** @param problem what keeps all of the account's sessions from using the role */
    public record Holder(
            PlayerRef profile,
            long account,
            Role role,
            Instant grantedAt,
            @Nullable RoleProblem problem) {}

    RoleService(
            GameDatabase database, RoleStore store, AccountLocks locks, ReusedPasswords reused, AuditRecorder audit) {
        this.reused = reused;
        this.database = database;
        this.store = store;
        this.locks = locks;
        this.audit = audit;
    }

    public Page<Holder> list(Game game, Paging paging) {
        return paging.slice(database.read(game, () -> store.all(game)), Long.class, Holder::account);
    }

    /** Whether a login with the account's present password could use a role. */
    public boolean isUsableBy(Game game, long accountId) {
        return database.read(game, () -> store.find(game, accountId))
                .filter(grant -> grant.problem() == null)
                .isPresent();
    }

    /** Before a login over HTTP, which an eavesdropper needs before they can use a role or change its password. */
    public void suspendIfPasswordIsReused(Game game, int profileId, long accountId) {
        if (isUsableBy(game, accountId)) {
            reused.markIfExposedInAnotherGame(game, profileId);
        }
    }

    /** It takes the place of the account's earlier role. */
    public Holder grant(Game game, Order order) {
        int profile = InputChecks.profileId("profile", order.profile());
        Role role = InputChecks.choice("role", order.role(), EnumSet.allOf(Role.class));
        reused.markIfExposedInAnotherGame(game, profile);
        return database.write(game, () -> {
            long account = locks.lockAccountOf(profile);
            requirePrivate(store.passwordState(game, account), Boolean.TRUE.equals(order.confirmed()));
            store.grant(account, profile, role);
            if (store.all(game).size() > MAX_HOLDERS) {
                throw Refusal.full("A game may have %d role holders. Revoke a role first.".formatted(MAX_HOLDERS));
            }
            audit.record(Actor.operator(game), "grant", "profile:" + profile, Map.of("role", role));
            return store.find(game, account).orElseThrow();
        });
    }

    /** @param role if it is given, the account must have just that one */
    public void revoke(Game game, int profile, @Nullable String role) {
        Role named = role == null ? null : InputChecks.choice("role", role, EnumSet.allOf(Role.class));
        database.change(game, () -> {
            Holder grant = store.find(game, locks.lockAccountOf(profile))
                    .orElseThrow(() -> Refusal.notFound("The account of profile " + profile + " has no role."));
            if (named != null && named != grant.role()) {
                throw Refusal.conflict("The account of profile %d has the role %s."
                        .formatted(profile, grant.role().word()));
            }
            store.revoke(grant.account());
            audit.record(Actor.operator(game), "revoke", "profile:" + profile, Map.of("role", grant.role()));
        });
    }

    private static void requirePrivate(PasswordState password, boolean confirmed) {
        if (password == PasswordState.EXPOSED) {
            throw Refusal.conflict(
                    "A GameSpy game may have sent this account's password unprotected, here or for another game's account. Have the player change it on the web page, to one that they have never typed into a game, and set a retail password for the game. "
                            + CONFIRM);
        }
        if (password == PasswordState.UNCONFIRMED && !confirmed) {
            throw Refusal.conflict(
                    "This account's password was set by a reset, or by someone who knew a password that a GameSpy game had exposed. That need not have been its owner. "
                            + CONFIRM);
        }
    }
}
