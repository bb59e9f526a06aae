package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.session.Caller;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Whatever changes an account, its profiles, sessions, friends, blocks or inbox holds that account's lock. Two are
 * always taken in the order of their ids, so two players who act on each other at once take turns.
 */
@Component
public class AccountLocks {
    private final JdbcClient sql;
    private final ProfileRepository profiles;

    /** The caller and another player. */
    public record Pair(Profile me, Profile other) {}

    AccountLocks(JdbcClient sql, ProfileRepository profiles) {
        this.sql = sql;
        this.profiles = profiles;
    }

    /** Inside a write: locks the caller's account, and then reads their profile. */
    public Profile lock(Caller caller) {
        return lockOwn(caller.accountId(), caller.profileId());
    }

    Profile lockOwn(long accountId, int profileId) {
        if (lock(accountId, accountId).isEmpty()) {
            throw erased();
        }
        return profiles.require(profileId);
    }

    /** Inside a write: locks the accounts of the caller and of another profile. */
    public Pair lock(Caller caller, int otherId) {
        Profile other = profiles.require(otherId);
        Set<Long> locked = lock(caller.accountId(), other.accountId());
        if (!locked.contains(caller.accountId())) {
            throw erased();
        }
        if (!locked.contains(other.accountId())) {
            throw Refusal.notFound("There is no profile " + otherId + ".");
        }
        return new Pair(profiles.require(caller.profileId()), other);
    }

    static Refusal erased() {
        return new Refusal(ErrorCode.NO_SESSION, "The profile has been erased.");
    }

    private Set<Long> lock(long one, long another) {
        return sql.sql("SELECT id FROM profile.account WHERE id IN (?, ?) ORDER BY id FOR NO KEY UPDATE")
                .params(one, another)
                .query(Long.class)
                .set();
    }
}
