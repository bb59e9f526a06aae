package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.RateLimiter;
import java.util.Set;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Whatever changes an account, its profiles, sessions, friends, blocks or inbox holds that account's lock. Two are
 * always taken in the order of their ids, so two players who act on each other at once take turns.
 */
@Component
public class AccountLocks {
    private final GameDatabase database;
    private final JdbcClient sql;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final RateLimiter limiter;

    /** The caller and another player. */
    public record Pair(Profile me, Profile other) {}

    record Locked(Account account, Profile profile) {}

    AccountLocks(
            GameDatabase database,
            JdbcClient sql,
            AccountRepository accounts,
            ProfileRepository profiles,
            RateLimiter limiter) {
        this.database = database;
        this.sql = sql;
        this.accounts = accounts;
        this.profiles = profiles;
        this.limiter = limiter;
    }

    /** Runs one write of the caller's own profile, at the rate that an account is allowed. */
    <T> T editProfile(Caller caller, Function<Locked, T> work) {
        caller.takePerAccount(limiter, Rate.PROFILE_CHANGES_PER_ACCOUNT);
        return database.write(caller.game(), () -> work.apply(lockOwn(caller.accountId(), caller.profileId())));
    }

    /** Runs one write of a friendship or a block, at the rate that an account is allowed. */
    public <T> T editRelation(Caller caller, int otherId, Function<Pair, T> work) {
        caller.takePerAccount(limiter, Rate.FRIEND_CHANGES_PER_ACCOUNT);
        return database.write(caller.game(), () -> work.apply(lock(caller, otherId)));
    }

    /** Inside a write: locks a profile's account, so that a login comes wholly before the write or after it. Gives its id. */
    public long lockAccountOf(int profileId) {
        return lockOwnerOf(profileId).account().id();
    }

    /** As {@link #lockAccountOf}, for what shuts out or silences everyone who uses the account. */
    public SanctionTarget lockTarget(Actor actor, int profileId) {
        Locked locked = lockOwnerOf(profileId);
        if (locked.account().isSharedIn(actor.game())) {
            actor.requireMayActOnSharedAccount();
        }
        return SanctionTarget.of(locked.account(), locked.profile());
    }

    /** As {@link #lockTarget}, for lifting a sanction, which outlasts its account's erasure. */
    public void lockTargetUnlessErased(Actor actor, int profileId) {
        if (profiles.findAccountId(profileId).isPresent()) {
            lockTarget(actor, profileId);
        }
    }

    /** Inside a write: locks the caller's account. */
    public Profile lockProfile(Caller caller) {
        return lockOwn(caller.accountId(), caller.profileId()).profile();
    }

    /** The profile itself is not read before the lock, or a change that came in between would be overwritten. */
    Locked lockOwnerOf(int profileId) {
        return profiles.findAccountId(profileId)
                .flatMap(accounts::findLockedById)
                .map(account -> new Locked(account, profiles.require(profileId)))
                .orElseThrow(() -> Profile.unknown(profileId));
    }

    Locked lockOwn(long accountId, int profileId) {
        Account account = accounts.findLockedById(accountId).orElseThrow(AccountLocks::erased);
        return new Locked(account, profiles.require(profileId));
    }

    /** Inside a write: locks the accounts of the caller and of another profile. */
    public Pair lock(Caller caller, int otherId) {
        Profile other = profiles.require(otherId);
        Set<Long> locked = sql.sql("SELECT id FROM profile.account WHERE id IN (?, ?) ORDER BY id FOR NO KEY UPDATE")
                .params(caller.accountId(), other.accountId())
                .query(Long.class)
                .set();
        if (!locked.contains(caller.accountId())) {
            throw erased();
        }
        if (!locked.contains(other.accountId())) {
            throw Profile.unknown(otherId);
        }
        return new Pair(profiles.require(caller.profileId()), other);
    }

    static Refusal erased() {
        return new Refusal(ErrorCode.NO_SESSION, "The profile has been erased.");
    }
}
