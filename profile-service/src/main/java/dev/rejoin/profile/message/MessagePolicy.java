package dev.rejoin.profile.message;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.friend.FriendshipRepository;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who may send to whom, for a message, an invitation and what only GameSpy games pass between them. */
@Component
public class MessagePolicy {
    private final GameDatabase database;
    private final FriendshipRepository friendships;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final LiveTopic<ChatLine> lines;

    MessagePolicy(
            GameDatabase database,
            FriendshipRepository friendships,
            Sanctions sanctions,
            Limits limits,
            RateLimiter limiter,
            LiveTopics topics) {
        this.database = database;
        this.friendships = friendships;
        this.sanctions = sanctions;
        this.limits = limits;
        this.limiter = limiter;
        this.lines = ChatLine.topic(topics);
    }

    String checkText(@Nullable String text) {
        return InputChecks.text("text", text, limits.of(Limit.MESSAGE_LENGTH));
    }

    /** For what is not stored, and so takes no lock. */
    public void admitTo(Caller sender, int friend) {
        admit(sender);
        database.read(sender.game(), () -> requireFriend(sender, friend));
    }

    /** Counts against the sender's rate, and refuses one who is muted. */
    void admit(Caller sender) {
        sender.takePerAccount(limiter, Rate.MESSAGES_PER_ACCOUNT);
        sanctions.requireNotMuted(sender.game(), sender.accountId());
    }

    /** Inside {@link GameDatabase}: gives the recipient, unless they are no friend. */
    int requireFriend(Caller sender, int to) {
        if (!friendships.areFriends(sender.profileId(), to)) {
            throw Refusal.forbidden("Messages and invitations go to friends only.");
        }
        return to;
    }

    /** A sender could push a message out of the inbox, or a game delete it, before it can be reported. */
    void keepForReports(Caller sender, int to, Message.View sent) {
        Object unused = lines.publish(sent.asLine(sender.game(), sender.address(), to));
    }
}
