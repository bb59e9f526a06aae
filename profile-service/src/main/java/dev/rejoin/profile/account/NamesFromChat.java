package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.ChatNick;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Gives a profile that was created under a title's fixed nick its player's name, or the boards would show one name for all. */
@Component
class NamesFromChat {
    private static final Logger log = LoggerFactory.getLogger(NamesFromChat.class);

    private final GameDatabase database;
    private final AccountLocks locks;
    private final ProfileEditor editor;
    private final Limits limits;

    NamesFromChat(
            GameDatabase database,
            AccountLocks locks,
            ProfileEditor editor,
            Limits limits,
            GameCatalogue catalogue,
            LiveTopics topics) {
        this.database = database;
        this.locks = locks;
        this.editor = editor;
        this.limits = limits;
        ChatNick.topic(topics).listen(seen -> catalogue.byId(seen.game()).ifPresent(game -> adopt(game, seen)));
    }

    private void adopt(Game game, ChatNick seen) {
        try {
            // Underground keeps nicks apart by a number in front, as in a12_Tony.
            String name = AccountFields.nick(seen.nick().replaceFirst("^a-?[0-9]+_", ""), limits);
            database.change(game, () -> {
                Profile profile =
                        locks.lockOwn(seen.accountId(), seen.profileId()).profile();
                if (game.gamespy().isFixedNick(profile.ref().name())) {
                    editor.change(game, profile, name, profile.summary().data());
                }
            });
        } catch (Refusal refusal) {
            log.debug("Profile {} keeps its name: {}", seen.profileId(), refusal.detail());
        }
    }
}
