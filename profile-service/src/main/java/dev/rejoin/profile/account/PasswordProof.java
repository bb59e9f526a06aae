package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;

/** A password was right. It may have been changed since: {@link PasswordVerifier#lock} makes sure. */
public final class PasswordProof {
    private final Account account;
    private final Profile profile;
    private final LoginProtocol protocol;

    PasswordProof(Account account, Profile profile, LoginProtocol protocol) {
        this.account = account;
        this.profile = profile;
        this.protocol = protocol;
    }

    public Profile profile() {
        return profile;
    }

    public LoginProtocol protocol() {
        return protocol;
    }

    public OwnProfile.Access access() {
        return account.access();
    }

    Account account() {
        return account;
    }

    String hash() {
        return account.hashFor(protocol);
    }

    /** Knowing a shared account's password gives no right to lock its other players out. */
    PasswordProof requireOwner(Game game) {
        if (account.isSharedIn(game)) {
            throw Refusal.forbidden("All players of this game share this account. Only an admin can change it.");
        }
        return this;
    }
}
