package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Sanctions, blocks and rates. A known player has their account's. A guest has the sanctions of their address, and
 * whatever tells against the profile that they claim.
 */
@Component
class ChatPolicy {
    private final Sanctions sanctions;
    private final OnlinePlayers players;
    private final RatingCache ratings;
    private final RateLimiter limiter;

    ChatPolicy(
            Sanctions sanctions,
            OnlinePlayers players,
            RatingCache ratings,
            RateLimiter limiter,
            ChatRouter chatRouter) {
        this.sanctions = sanctions;
        this.players = players;
        this.ratings = ratings;
        this.limiter = limiter;
        sanctions.watch(game -> chatRouter.chatters(game).stream()
                .filter(ChatConnection::registered)
                .forEach(chatConnection -> chatConnection.later(() -> {
                    if (banned(chatConnection)) {
                        chatConnection.dismiss("You are banned.");
                    }
                })));
    }

    void requireWelcome(Game game, InetAddress address) {
        sanctions.requireWelcome(game, address);
        limiter.take(Rate.GAMESPY_CHAT_LOGINS_PER_ADDRESS, address);
    }

    boolean banned(ChatConnection chatConnection) {
        return (chatConnection.player == null
                        ? sanctions.banOfGuest(chatConnection.game, chatConnection.address())
                        : sanctions.banOf(chatConnection.game, chatConnection.address()))
                .or(() -> account(chatConnection).flatMap(account -> sanctions.banOf(chatConnection.game, account)))
                .isPresent();
    }

    boolean muted(ChatConnection chatConnection) {
        return account(chatConnection)
                        .flatMap(account -> sanctions.muteOf(chatConnection.game, account))
                        .isPresent()
                || (chatConnection.player == null
                        && sanctions
                                .muteOfGuest(chatConnection.game, chatConnection.address())
                                .isPresent());
    }

    /** The admin's reason is not given, as a guest may be someone else. */
    void requireVoice(ChatConnection chatConnection, String target) {
        if (muted(chatConnection)) {
            throw new IrcErrorException(404, target, "You are muted.");
        }
        ChatLogins.Player known = chatConnection.player;
        limiter.take(
                Rate.CHAT_PER_ACCOUNT,
                known == null ? chatConnection.id : chatConnection.game.id() + "/" + known.accountId(),
                chatConnection.address());
    }

    Set<Long> blockedBy(ChatConnection chatConnection) {
        return online(chatConnection)
                .map(OnlinePlayer::blockedBy)
                .or(() -> Optional.ofNullable(chatConnection.player).map(ChatLogins.Player::blockedBy))
                .orElse(Set.of());
    }

    /** Of the profile that is proved or claimed. */
    int rank(ChatConnection chatConnection) {
        return chatConnection.claimedProfile == 0
                ? 0
                : ratings.latest(chatConnection.game, chatConnection.claimedProfile)
                        .rank();
    }

    void countCommand(ChatConnection chatConnection) {
        take(chatConnection, Rate.GAMESPY_CHAT_COMMANDS_PER_CONNECTION);
    }

    void countMessage(ChatConnection chatConnection) {
        limiter.take(Rate.GAMESPY_CHAT_MESSAGES_PER_ADDRESS, chatConnection.address());
    }

    void countChange(ChatConnection chatConnection) {
        take(chatConnection, Rate.GAMESPY_CHAT_CHANGES_PER_CONNECTION);
        limiter.take(Rate.GAMESPY_CHAT_CHANGES_PER_ADDRESS, chatConnection.address());
    }

    /** By connection, as counting by the claim would let anyone use up another's allowance. */
    private void take(ChatConnection chatConnection, Rate rate) {
        limiter.take(rate, chatConnection.id, chatConnection.address());
    }

    private Optional<Long> account(ChatConnection chatConnection) {
        if (chatConnection.claimedAccount == null) {
            chatConnection.claimedAccount = sanctions
                    .accountOf(chatConnection.game, chatConnection.claimedProfile)
                    .or(() -> online(chatConnection).map(OnlinePlayer::accountId))
                    .orElse(null);
        }
        return Optional.ofNullable(chatConnection.claimedAccount);
    }

    /** While the backplane is down a claim cannot be looked up, and the rest of the rules still hold. */
    private Optional<OnlinePlayer> online(ChatConnection chatConnection) {
        int profile = chatConnection.claimedProfile;
        try {
            return profile == 0 ? Optional.empty() : players.get(chatConnection.game, profile);
        } catch (Refusal backplaneDown) {
            return Optional.empty();
        }
    }
}
