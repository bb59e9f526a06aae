package dev.rejoin.profile.message;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.platform.db.Receipts;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.RequestKey;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.Profile;
import dev.rejoin.profile.friend.FriendshipTable;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Sends messages and keeps the inboxes. */
@Service
public class Messages {
    private final GameDatabase database;
    private final MessageRepository repository;
    private final FriendshipTable friendships;
    private final AccountLocks locks;
    private final Receipts receipts;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Sanctions sanctions;
    private final Clock clock;
    private final Outbox.Lane<Integer> arrivals;

    public record Draft(@Nullable Integer to, @Nullable String text) {}

    Messages(
            GameDatabase database,
            MessageRepository repository,
            FriendshipTable friendships,
            AccountLocks locks,
            Receipts receipts,
            MessageAnnouncer announcer,
            Limits limits,
            RateLimiter limiter,
            Clock clock,
            Outbox outbox,
            Sanctions sanctions) {
        this.sanctions = sanctions;
        this.database = database;
        this.repository = repository;
        this.friendships = friendships;
        this.locks = locks;
        this.receipts = receipts;
        this.limits = limits;
        this.limiter = limiter;
        this.clock = clock;
        this.arrivals = outbox.lane(
                "messages", Integer.class, (game, recipient, repeatKey) -> announcer.announce(game, recipient));
    }

    public Message.View send(Caller caller, Draft draft, @Nullable RequestKey key) {
        int to = Input.profileId("to", draft.to());
        String text = Input.text("text", draft.text(), limits.of(Limit.MESSAGE_LENGTH));
        caller.takePerAccount(limiter, Rate.MESSAGES_PER_ACCOUNT);
        sanctions.requireVoice(caller.game(), caller.accountId());
        return database.write(caller.game(), () -> {
            Profile sender = locks.lock(caller, to).me();
            Optional<Receipts.Receipt> earlier = receipts.recall(key);
            if (earlier.isPresent()) {
                return new Message.View(
                        earlier.get().createdId(),
                        sender.ref(),
                        text,
                        earlier.get().createdAt());
            }
            if (!friendships.areFriends(sender.id(), to)) {
                throw Refusal.forbidden("Messages go to friends only.");
            }
            Message.View sent = repository
                    .save(new Message(to, sender, text, clock.instant()))
                    .view();
            repository.keepNewest(to, caller.game().limits().inbox());
            receipts.remember(key, new Receipts.Receipt(sent.id(), sent.sentAt()));
            arrivals.add(caller.game(), to);
            return sent;
        });
    }

    Page<Message.View> inbox(Caller caller, Paging paging) {
        return paging.slice(
                        database.read(caller.game(), () -> repository.inbox(caller.profileId())),
                        Long.class,
                        Message::id)
                .map(Message::view);
    }

    /** An id that is not in the caller's inbox deletes nothing. */
    void delete(Caller caller, String id) {
        if (id.matches("[0-9]{1,18}")) {
            database.change(caller.game(), () -> repository.delete(caller.profileId(), Long.parseLong(id)));
        }
    }
}
