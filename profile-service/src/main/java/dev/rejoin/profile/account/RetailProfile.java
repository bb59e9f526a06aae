package dev.rejoin.profile.account;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.game.Game;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A profile as GameSpy games know it. It comes with its account, so that a login needs one query. */
public final class RetailProfile {
    /** What a client's buffers hold. */
    public static final int NICK_LENGTH = 30;

    public static final int UNIQUE_NICK_LENGTH = 20;
    static final int PASSWORD_LENGTH = 30;

    private final Account account;
    private final Profile profile;
    private final RetailAttributes attributes;

    /** @param attributes null until a game has saved some */
    RetailProfile(Account account, Profile profile, @Nullable RetailAttributes attributes) {
        this.account = account;
        this.profile = profile;
        this.attributes = attributes == null ? new RetailAttributes(profile.id()) : attributes;
    }

    /** A name as a game can show it and log in with it: in Latin-1, without the protocol's separators. */
    public static String nickOf(String name) {
        String latin1 = name.replaceAll("[^\\x00-\\xff]", "?");
        return latin1.substring(0, Math.min(latin1.length(), NICK_LENGTH))
                .replace('\\', '/')
                .replace('@', '_')
                .strip();
    }

    public int id() {
        return profile.id();
    }

    public long accountId() {
        return account.id();
    }

    public String nick() {
        return nickOf(profile.ref().name());
    }

    /** Empty if it has none. */
    public String uniqueNick() {
        return requireNonNullElse(attributes.uniqueNick, "");
    }

    /** It is for {@link PasswordVerifier} to decide whether it holds. */
    PasswordProof proofFor(LoginProtocol protocol) {
        return new PasswordProof(account, profile, protocol);
    }

    Account account() {
        return account;
    }

    Profile profile() {
        return profile;
    }

    RetailAttributes attributes() {
        return attributes;
    }

    /** The one that a game means. Its name counts first, and then the nick from before a renaming. */
    static Optional<RetailProfile> among(List<RetailProfile> owned, String nick) {
        String wanted = nick.strip();
        return owned.stream()
                .filter(profile -> profile.nick().equalsIgnoreCase(wanted))
                .findFirst()
                .or(() -> owned.stream()
                        .filter(profile -> wanted.equalsIgnoreCase(profile.attributes.nick))
                        .findFirst());
    }

    /** As {@link #among}, but a title's fixed nick stands for the first profile. */
    static Optional<RetailProfile> named(Game game, List<RetailProfile> owned, String nick) {
        return game.gamespy().isFixedNick(nick) ? owned.stream().findFirst() : among(owned, nick);
    }
}
