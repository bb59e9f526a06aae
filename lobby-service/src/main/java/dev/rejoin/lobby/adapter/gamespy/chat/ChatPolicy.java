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
 * Bans, blocks and the rates of commands. For what people read it asks {@link ChatRules}, and words its refusals for IRC.
 * A known player has their account's sanctions. A guest has those of their address, and whatever tells against the profile
 * that they claim.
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
            ChatRouter router,
            ChatRules rules) {
        this.sanctions = sanctions;
        this.players = players;
        this.ratings = ratings;
        this.limiter = limiter;
        this.rules = rules;
        sanctions.watch(game -> router.users(game)
                .forEach(connection -> connection.later(() -> {
                    if (banned(connection)) {
                        connection.disconnect("You are banned.");
                    }
                })));
    }

    void requireWelcome(Game game, InetAddress address) {
        sanctions.requireNotBanned(game, address);
        limiter.take(Rate.GAMESPY_CHAT_LOGINS_PER_ADDRESS, address);
    }

    boolean banned(ChatConnection connection) {
        return (connection.player == null
                        ? sanctions.banOfGuest(connection.game, connection.address())
                        : sanctions.banOf(connection.game, connection.address()))
                .or(() -> account(connection).flatMap(account -> sanctions.banOf(connection.game, account)))
                .isPresent();
    }

    boolean muted(ChatConnection connection) {
        return rules.isMuted(speaker(connection));
    }

    void requireLength(String text, String target) {
        if (text.length() > rules.maxLength()) {
            throw new IrcErrorException(404, target, "A line may have " + rules.maxLength() + " characters.");
        }
    }

    /** The admin's reason for a mute is not given, as a guest may be someone else. */
    void admitLine(ChatConnection connection, String target) {
        try {
            rules.admitLine(speaker(connection));
        } catch (Refusal refusal) {
            throw refusal.code() == ErrorCode.MUTED ? new IrcErrorException(404, target, "You are muted.") : refusal;
        }
    }

    Set<Long> blockedBy(ChatConnection connection) {
        return online(connection)
                .map(OnlinePlayer::blockedBy)
                .or(() -> Optional.ofNullable(connection.player).map(ChatLogins.Player::blockedBy))
                .orElse(Set.of());
    }

    /** Of the profile that is proved or claimed. */
    int rank(ChatConnection connection) {
        return connection.claimedProfile == 0
                ? 0
                : ratings.latest(connection.game, connection.claimedProfile).rank();
    }

    void countCommand(ChatConnection connection) {
        take(connection, Rate.GAMESPY_CHAT_COMMANDS_PER_CONNECTION);
    }

    void countMessage(ChatConnection connection) {
        limiter.take(Rate.GAMESPY_CHAT_MESSAGES_PER_ADDRESS, connection.address());
    }

    void countChange(ChatConnection connection) {
        take(connection, Rate.GAMESPY_CHAT_CHANGES_PER_CONNECTION);
        limiter.take(Rate.GAMESPY_CHAT_CHANGES_PER_ADDRESS, connection.address());
    }

    /** By connection, as counting by the claim would let anyone use up another's allowance. */
    private void take(ChatConnection connection, Rate rate) {
        limiter.take(rate, connection.id, connection.address());
    }

    private Speaker speaker(ChatConnection connection) {
        return new Speaker(
                connection.game,
                connection.address(),
                account(connection).orElse(null),
                connection.player != null,
                connection.id);
    }

    private Optional<Long> account(ChatConnection connection) {
        if (connection.claimedAccount == null) {
            connection.claimedAccount = sanctions
                    .accountOf(connection.game, connection.claimedProfile)
                    .or(() -> online(connection).map(OnlinePlayer::accountId))
                    .orElse(null);
        }
        return Optional.ofNullable(connection.claimedAccount);
    }

    /** While the backplane is down a claim cannot be looked up, and the rest of the rules still hold. */
    private Optional<OnlinePlayer> online(ChatConnection connection) {
        int profile = connection.claimedProfile;
        try {
            return profile == 0 ? Optional.empty() : players.get(connection.game, profile);
        } catch (Refusal backplaneDown) {
            return Optional.empty();
        }
    }
}
