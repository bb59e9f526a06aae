package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.ChatNick;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.db.GameDatabase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Gives a profile that was created under a title's fixed nick its player's name, or the boards would show one name for all. */
@Component
class NamesFromChat {
    private static final Logger log = LoggerFactory.getLogger(NamesFromChat.class);

    private final GameDatabase database;
    private final AccountLocks locks;
    private final RetailProfiles nicks;
    private final Sanctions sanctions;
    private final ApplicationEventPublisher publisher;

    NamesFromChat(
            GameDatabase database,
            AccountLocks locks,
            RetailProfiles nicks,
            Sanctions sanctions,
            ApplicationEventPublisher publisher,
            GameCatalogue catalogue,
            LiveTopics topics) {
        this.database = database;
        this.locks = locks;
        this.nicks = nicks;
        this.sanctions = sanctions;
        this.publisher = publisher;
        ChatNick.topic(topics).listen(seen -> catalogue.byId(seen.game()).ifPresent(game -> adopt(game, seen)));
    }

    private void adopt(Game game, ChatNick seen) {
        try {
            sanctions.requireVoice(game, seen.accountId());
            // Underground keeps nicks apart by a number in front, as in a12_Tony.
            String name = nicks.nick(seen.nick().replaceFirst("^a-?[0-9]+_", ""));
            database.change(game, () -> {
                Profile profile = locks.lockOwn(seen.accountId(), seen.profileId());
                if (game.gamespy().isFixedNick(profile.ref().name())) {
                    profile.change(name, profile.card().data());
                    publisher.publishEvent(new ProfileChanged(game, profile.id()));
                }
            });
        } catch (Refusal refusal) {
            log.debug("Profile {} keeps its name: {}", seen.profileId(), refusal.detail());
        }
    }
}
