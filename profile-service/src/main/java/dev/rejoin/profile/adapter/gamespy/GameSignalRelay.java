package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.EventSender;
import dev.rejoin.profile.friend.FriendshipTable;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import java.util.List;
import org.springframework.stereotype.Component;

/** Invitations and game data. Only a GameSpy game understands them, so they reach a friend who is in one now, or nobody. */
@Component
class GameSignalRelay {
    /** No HTTP client sees it, as nobody has the token of a GameSpy session. */
    static final String EVENT = "gamespy.signal";

    private final GameDatabase database;
    private final FriendshipTable friendships;
    private final GameSpyLogins logins;
    private final Sanctions sanctions;
    private final RateLimiter limiter;
    private final EventSender events;

    GameSignalRelay(
            GameDatabase database,
            FriendshipTable friendships,
            GameSpyLogins logins,
            Sanctions sanctions,
            RateLimiter limiter,
            EventSender events) {
        this.database = database;
        this.friendships = friendships;
        this.logins = logins;
        this.sanctions = sanctions;
        this.limiter = limiter;
        this.events = events;
    }

    void send(Caller caller, int to, BuddyMessage signal) {
        caller.takePerAccount(limiter, Rate.MESSAGES_PER_ACCOUNT);
        sanctions.requireVoice(caller.game(), caller.accountId());
        if (!database.read(caller.game(), () -> friendships.areFriends(caller.profileId(), to))) {
            throw Refusal.forbidden("Messages go to friends only.");
        }
        List<String> sessions = logins.allOf(caller.game(), to).stream()
                .map(GameSpyLogins.Login::session)
                .toList();
        if (!sessions.isEmpty()) {
            events.toSessions(sessions, Event.of(EVENT).with("signal", signal));
        }
    }
}
