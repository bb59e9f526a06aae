package dev.rejoin.profile.message;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.IdempotencyRecords;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.Profile;
import dev.rejoin.profile.friend.FriendshipTable;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Sends messages and keeps the inboxes. */
@Service
public class MessageService {
    private final GameDatabase database;
    private final MessageRepository repository;
    private final FriendshipTable friendships;
    private final AccountLocks locks;
    private final IdempotencyRecords idempotencyRecords;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Sanctions sanctions;
    private final Clock clock;
    private final Outbox.Lane<Integer> arrivals;

    public record Draft(@Nullable Integer to, @Nullable String text) {}

    MessageService(
            GameDatabase database,
            MessageRepository repository,
            FriendshipTable friendships,
            AccountLocks locks,
            IdempotencyRecords idempotencyRecords,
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
        this.idempotencyRecords = idempotencyRecords;
        this.limits = limits;
        this.limiter = limiter;
        this.clock = clock;
        this.arrivals = outbox.lane(
                "messages", Integer.class, (game, recipient, repeatKey) -> announcer.announce(game, recipient));
    }

    public Message.View send(Caller caller, Draft draft, @Nullable RequestKey key) {
        int to = InputChecks.profileId("to", draft.to());
        String text = InputChecks.text("text", draft.text(), limits.of(Limit.MESSAGE_LENGTH));
        caller.takePerAccount(limiter, Rate.MESSAGES_PER_ACCOUNT);
        sanctions.requireVoice(caller.game(), caller.accountId());
        return database.write(caller.game(), () -> {
            Profile sender = locks.lock(caller, to).me();
            Optional<IdempotencyRecords.Receipt> earlier = idempotencyRecords.recall(key);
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
            idempotencyRecords.remember(key, new IdempotencyRecords.Receipt(sent.id(), sent.sentAt()));
            arrivals.add(caller.game(), to);
            return sent;
        });
    }

    public Page<Message.View> inbox(Caller caller, Paging paging) {
        return paging.slice(
                        database.read(caller.game(), () -> repository.inbox(caller.profileId())),
                        Long.class,
                        Message::id)
                .map(Message::view);
    }

    /** An id that is not in the caller's inbox deletes nothing. */
    public void delete(Caller caller, String id) {
        if (id.matches("[0-9]{1,18}")) {
            database.change(caller.game(), () -> repository.delete(caller.profileId(), Long.parseLong(id)));
        }
    }
}
