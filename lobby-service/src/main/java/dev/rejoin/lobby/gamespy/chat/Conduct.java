package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.hop.Ratings;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.OnlinePlayer;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.net.InetAddress;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Sanctions, blocks and rates. The profile that a user claims is held against them and never counts for them, so a false claim gains nothing. */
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
                    if (banned(chatter, chatter.user().name())) {
                        chatter.dismiss("You are banned.");
                    }
                })));
    }

    void requireWelcome(Game game, InetAddress address) {
        sanctions.requireWelcome(game, address);
        limiter.take(Rate.GAMESPY_CHAT_LOGINS_PER_ADDRESS, address);
    }

    boolean banned(Chatter chatter, String userName) {
        return sanctions.banOf(chatter.game, chatter.address()).isPresent()
                || account(chatter, userName)
                        .flatMap(account -> sanctions.banOf(chatter.game, account))
                        .isPresent();
    }

    boolean muted(Chatter chatter) {
        return account(chatter, chatter.user().name())
                .flatMap(account -> sanctions.muteOf(chatter.game, account))
                .isPresent();
    }

    /** The admin's reason is not given, as anyone can claim the profile. */
    void requireVoice(Chatter chatter, String target) {
        if (muted(chatter)) {
            throw new Denial(404, target, "You are muted.");
        }
        take(chatter, Rate.CHAT_PER_ACCOUNT);
    }

    Set<Long> blockedBy(Chatter chatter) {
        return online(chatter, chatter.user().name())
                .map(OnlinePlayer::blockedBy)
                .orElse(Set.of());
    }

    int claimedRank(Chatter chatter) {
        int profile = PeerNames.claimedProfile(chatter.user().name());
        return profile == 0 ? 0 : ratings.of(chatter.game, profile).rank();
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

    private Optional<Long> account(Chatter chatter, String userName) {
        if (chatter.claimedAccount == null) {
            chatter.claimedAccount = sanctions
                    .accountOf(chatter.game, PeerNames.claimedProfile(userName))
                    .or(() -> online(chatter, userName).map(OnlinePlayer::accountId))
                    .orElse(null);
        }
        return Optional.ofNullable(chatter.claimedAccount);
    }

    /** While the backplane is down a claim cannot be looked up, and the rest of the rules still hold. */
    private Optional<OnlinePlayer> online(Chatter chatter, String userName) {
        int profile = PeerNames.claimedProfile(userName);
        try {
            return profile == 0 ? Optional.empty() : players.get(chatter.game, profile);
        } catch (Refusal backplaneDown) {
            return Optional.empty();
        }
    }
}
