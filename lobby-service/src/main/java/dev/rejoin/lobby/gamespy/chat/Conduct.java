package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Ratings;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.ChatLogins;
import dev.rejoin.platform.live.OnlinePlayer;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.platform.sanction.Sanctions;
import java.net.InetAddress;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Sanctions, blocks and rates. A known player has their account's. A guest has the sanctions of their address, and
 * whatever tells against the profile that they claim.
 */
@Component
class Conduct {
    private final Sanctions sanctions;
    private final OnlinePlayers players;
    private final Ratings ratings;
    private final RateLimiter limiter;

    Conduct(Sanctions sanctions, OnlinePlayers players, Ratings ratings, RateLimiter limiter, Switchboard switchboard) {
        this.sanctions = sanctions;
        this.players = players;
        this.ratings = ratings;
        this.limiter = limiter;
        sanctions.watch(game -> switchboard.chatters(game).stream()
                .filter(Chatter::registered)
                .forEach(chatter -> chatter.later(() -> {
                    if (banned(chatter)) {
                        chatter.dismiss("You are banned.");
                    }
                })));
    }

    void requireWelcome(Game game, InetAddress address) {
        sanctions.requireWelcome(game, address);
        limiter.take(Rate.GAMESPY_CHAT_LOGINS_PER_ADDRESS, address);
    }

    boolean banned(Chatter chatter) {
        return (chatter.player == null
                        ? sanctions.banOfGuest(chatter.game, chatter.address())
                        : sanctions.banOf(chatter.game, chatter.address()))
                .or(() -> account(chatter).flatMap(account -> sanctions.banOf(chatter.game, account)))
                .isPresent();
    }

    boolean muted(Chatter chatter) {
        return account(chatter)
                        .flatMap(account -> sanctions.muteOf(chatter.game, account))
                        .isPresent()
                || (chatter.player == null
                        && sanctions
                                .muteOfGuest(chatter.game, chatter.address())
                                .isPresent());
    }

    /** The admin's reason is not given, as a guest may be someone else. */
    void requireVoice(Chatter chatter, String target) {
        if (muted(chatter)) {
            throw new Denial(404, target, "You are muted.");
        }
        ChatLogins.Player known = chatter.player;
        limiter.take(
                Rate.CHAT_PER_ACCOUNT,
                known == null ? chatter.id : chatter.game.id() + "/" + known.accountId(),
                chatter.address());
    }

    Set<Long> blockedBy(Chatter chatter) {
        return online(chatter)
                .map(OnlinePlayer::blockedBy)
                .or(() -> Optional.ofNullable(chatter.player).map(ChatLogins.Player::blockedBy))
                .orElse(Set.of());
    }

    /** Of the profile that is proved or claimed. */
    int rank(Chatter chatter) {
        return chatter.claimedProfile == 0
                ? 0
                : ratings.latest(chatter.game, chatter.claimedProfile).rank();
    }

    void countCommand(Chatter chatter) {
        take(chatter, Rate.GAMESPY_CHAT_COMMANDS_PER_CONNECTION);
    }

    void countMessage(Chatter chatter) {
        limiter.take(Rate.GAMESPY_CHAT_MESSAGES_PER_ADDRESS, chatter.address());
    }

    void countChange(Chatter chatter) {
        take(chatter, Rate.GAMESPY_CHAT_CHANGES_PER_CONNECTION);
        limiter.take(Rate.GAMESPY_CHAT_CHANGES_PER_ADDRESS, chatter.address());
    }

    /** By connection, as counting by the claim would let anyone use up another's allowance. */
    private void take(Chatter chatter, Rate rate) {
        limiter.take(rate, chatter.id, chatter.address());
    }

    private Optional<Long> account(Chatter chatter) {
        if (chatter.claimedAccount == null) {
            chatter.claimedAccount = sanctions
                    .accountOf(chatter.game, chatter.claimedProfile)
                    .or(() -> online(chatter).map(OnlinePlayer::accountId))
                    .orElse(null);
        }
        return Optional.ofNullable(chatter.claimedAccount);
    }

    /** While the backplane is down a claim cannot be looked up, and the rest of the rules still hold. */
    private Optional<OnlinePlayer> online(Chatter chatter) {
        int profile = chatter.claimedProfile;
        try {
            return profile == 0 ? Optional.empty() : players.get(chatter.game, profile);
        } catch (Refusal backplaneDown) {
            return Optional.empty();
        }
    }
}
