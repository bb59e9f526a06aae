package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.live.EventSender;
import dev.rejoin.profile.message.MessagePolicy;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import java.util.List;
import org.springframework.stereotype.Component;

/** Game data. Only a GameSpy game understands it, so it reaches a friend who is in one now, or nobody. */
@Component
class GameSignalRelay {
    /** No HTTP client sees it, as nobody has the token of a GameSpy session. */
    static final String EVENT = "gamespy.signal";

    private final MessagePolicy policy;
    private final GameSpyLogins logins;
    private final EventSender events;

    GameSignalRelay(MessagePolicy policy, GameSpyLogins logins, EventSender events) {
        this.policy = policy;
        this.logins = logins;
        this.events = events;
    }

    void send(Caller caller, int to, BuddyMessage signal) {
        policy.admitTo(caller, to);
        List<String> sessions = logins.allOf(caller.game(), to).stream()
                .map(GameSpyLogins.Login::session)
                .toList();
        if (!sessions.isEmpty()) {
            events.toSessions(caller.game(), sessions, Event.of(EVENT).with("signal", signal));
        }
    }
}
