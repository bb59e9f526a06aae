package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.IdempotencyRecords;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Adds and erases accounts and sets their emails, with the event of each. Call it inside a write. */
@Component
class AccountRegistry {
    private final GameDatabase database;
    private final AccountRepository accounts;
    private final ProfileRepository profiles;
    private final ProfileEditor editor;
    private final IdempotencyRecords idempotencyRecords;
    private final ApplicationEventPublisher publisher;
    private final MeterRegistry meters;

    AccountRegistry(
            GameDatabase database,
            AccountRepository accounts,
            ProfileRepository profiles,
            ProfileEditor editor,
            IdempotencyRecords idempotencyRecords,
            ApplicationEventPublisher publisher,
            MeterRegistry meters) {
        this.database = database;
        this.accounts = accounts;
        this.profiles = profiles;
        this.editor = editor;
        this.idempotencyRecords = idempotencyRecords;
        this.publisher = publisher;
        this.meters = meters;
    }

    /** Gives the account's first profile. A request that is sent again gets the one that it made before. */
    Profile create(
            Game game,
            Account account,
            String name,
            Map<String, String> data,
            @Nullable RequestKey key,
            InetAddress from) {
        Optional<IdempotencyRecords.Receipt> earlier = idempotencyRecords.recall(key);
        if (earlier.isPresent()) {
            return profiles.findById(Integer.parseInt(earlier.get().createdId()))
                    .orElseThrow(() -> Refusal.conflict("The profile that this Idempotency-Key made has been erased."));
        }
        database.markAsFrom(from);
        Profile profile = editor.create(game, accounts.save(account).id(), name, data);
        publisher.publishEvent(new AccountCreated(game, SanctionTarget.of(account, profile), from));
        idempotencyRecords.remember(
                key,
                new IdempotencyRecords.Receipt(
                        Integer.toString(profile.id()), profile.summary().createdAt()));
        database.afterCommit(
                () -> meters.counter("rejoin.signups", "game", game.id()).increment());
        return profile;
    }

    void setEmail(Game game, Account locked, Profile profile, @Nullable String email) {
        locked.setEmail(email);
        // Now, so that the asker learns nothing of the sanctions of whoever has the email.
        accounts.flush();
        publisher.publishEvent(new EmailChanged(game, SanctionTarget.of(locked, profile)));
    }

    /** Frees an email for whoever has proven that it is theirs. The account that had it keeps all else. */
    void releaseEmail(Game game, String email) {
        Optional<Account> holder = accounts.findLockedByEmailKey(Account.keyOf(email));
        publisher.publishEvent(new EmailClaimed(game, SanctionTarget.hashOf(email)));
        holder.ifPresent(locked -> {
            if (locked.isSharedIn(game)) {
                throw Refusal.forbidden("All players of this game share the account that has this email.");
            }
            if (locked.isEmailVerified()) {
                throw Refusal.conflict(
                        "The account that has this email has verified it, so it is yours. Reset its password instead.");
            }
            setEmail(game, locked, profiles.requireFirstOf(locked.id()), null);
        });
    }

    /** The database's cascades take the profiles, friendships, blocks and messages with the account. */
    void erase(Game game, Account locked) {
        publisher.publishEvent(new AccountErased(game, locked.id(), profiles.refsOf(locked.id())));
        accounts.delete(locked);
    }
}
