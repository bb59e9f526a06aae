package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.lobby.room.ChatRules;
import dev.rejoin.lobby.room.Speaker;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Bans, blocks and the rates of commands, and a connection's way to {@link ChatRules}.
 * A known player has their account's. A guest has the sanctions of their address, and
 * whatever tells against the profile that they claim.
 */
@Component
class ChatPolicy {
    private final Sanctions sanctions;
    private final OnlinePlayers players;
    private final RatingCache ratings;
    private final RateLimiter limiter;
    private final ChatRules rules;

    ChatPolicy(
            Sanctions sanctions,
            OnlinePlayers players,
            RatingCache ratings,
            RateLimiter limiter,
            ChatRouter chatRouter, ChatRules rules) {
        this.sanctions = sanctions;
        this.players = players;
        this.ratings = ratings;
        this.limiter = limiter;
        this.rules = rules;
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
        return rules.isMuted(speaker(chatConnection));
    }

    void requireLength(String text, String target) {
        if (text.length() > rules.maxLength()) {
            throw new IrcErrorException(404, target, "A line may have " + rules.maxLength() + " characters.");
        }
    }

    /** The admin's reason for a mute is not given, as a guest may be someone else. */
    void admitLine(ChatConnection chatConnection, String target) {
        try {
            rules.admitLine(speaker(chatConnection));
        } catch (Refusal refusal) {
            throw refusal.code() == ErrorCode.MUTED ? new IrcErrorException(404, target, "You are muted.") : refusal;
        }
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

    private Speaker speaker(ChatConnection chatConnection) {
        return new Speaker(chatConnection.game, chatConnection.address(), account(chatConnection).orElse(null), chatConnection.player != null, chatConnection.id);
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
