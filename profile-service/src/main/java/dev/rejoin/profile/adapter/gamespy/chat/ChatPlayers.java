package dev.rejoin.profile.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.contracts.gamespy.ChatLogins.Revocation;
import dev.rejoin.contracts.gamespy.ChatLogins.Update;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.profile.account.AccountErased;
import dev.rejoin.profile.account.PasswordChanged;
import dev.rejoin.profile.account.PasswordReset;
import dev.rejoin.profile.account.Profile;
import dev.rejoin.profile.account.ProfileChanged;
import dev.rejoin.profile.account.ProfileRepository;
import dev.rejoin.profile.account.RetailPasswordChanged;
import dev.rejoin.profile.friend.BlockRepository;
import dev.rejoin.profile.friend.BlockersChanged;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps what chat knows of its players true for as long as their connections last. */
@Component
class ChatPlayers {
    private final BlockRepository blocks;
    private final Outbox.Lane<Integer> updates;
    private final Outbox.Lane<Revocation> revocations;

    ChatPlayers(
            GameDatabase database,
            ProfileRepository profiles,
            BlockRepository blocks,
            Outbox outbox,
            LiveTopics topics) {
        this.blocks = blocks;
        LiveTopic<Update> updated = Update.topic(topics);
        LiveTopic<Revocation> revoked = Revocation.topic(topics);
        this.updates = outbox.lane(
                "chat-players",
                Integer.class,
                (game, profileId, repeatKey) -> database.read(
                                game, () -> profiles.findById(profileId).map(this::of))
                        .ifPresent(player -> Await.result(updated.publish(new Update(game.id(), player)))));
        this.revocations = outbox.lane(
                "chat-revocations",
                Revocation.class,
                (game, revocation, repeatKey) -> Await.result(revoked.publish(revocation)));
    }

    /** Call it inside {@link GameDatabase}. */
    ChatLogins.Player of(Profile profile) {
        return new ChatLogins.Player(profile.summary(), profile.accountId(), blocks.blockersOf(profile.accountId()));
    }

    @EventListener
    void on(ProfileChanged change) {
        update(change.game(), change.profileId());
    }

    @EventListener
    void on(BlockersChanged change) {
        update(change.game(), change.profile().id());
    }

    @EventListener
    void on(AccountErased erasure) {
        revoke(erasure.game(), erasure.accountId(), null);
    }

    @EventListener
    void on(PasswordReset reset) {
        revoke(reset.game(), reset.accountId(), null);
    }

    @EventListener
    void on(RetailPasswordChanged change) {
        revoke(change.game(), change.accountId(), null);
    }

    @EventListener
    void on(PasswordChanged change) {
        revoke(
                change.by().game(),
                change.by().accountId(),
                IpAddresses.format(change.by().address()));
    }

    private void update(Game game, int profileId) {
        if (WellKnownPort.GAMESPY_CHAT.serves(game)) {
            updates.add(game, profileId);
        }
    }

    private void revoke(Game game, long accountId, @Nullable String spared) {
        if (WellKnownPort.GAMESPY_CHAT.serves(game)) {
            revocations.add(game, new Revocation(game.id(), accountId, spared));
        }
    }
}
