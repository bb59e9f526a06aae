package dev.rejoin.lobby.state;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells the owners of {@link SessionBound} state when a session has ended. */
@Component
public class SessionEndNotifier {
    private final LiveSessions sessions;

    SessionEndNotifier(LiveSessions sessions) {
        this.sessions = sessions;
    }

    public void watch(SessionBound state) {
        sessions.table().watch(new LiveTable.Listener<>() {
            @Override
            public void changed(Game game, LiveTable.Change<LiveSession> change) {
                if (!isActive(change.before()) || isActive(change.after())) {
                    return;
                }
                if (hasEnded(game, change.key())) {
                    state.release(game, change.key());
                } else {
                    // A companion lapsed and is back already, and may have acted since.
                    state.repair(game);
                }
            }

            @Override
            public void refresh(Game game) {
                Set<String> holders = state.holders(game).collect(Collectors.toSet());
                Set<String> active = sessions.activeAmong(game, holders);
                holders.stream()
                        .filter(session -> !active.contains(session))
                        .forEach(session -> state.release(game, session));
                state.repair(game);
            }
        });
    }

    /** Undoes and refuses a write whose session ended while it was under way, too early for the feed to find it. */
    public void confirm(Caller caller, SessionBound state) {
        if (hasEnded(caller.game(), caller.session())) {
            state.release(caller.game(), caller.session());
            sessions.requireActive(caller.game(), caller.session());
            throw Refusal.unavailable("The session has only just been restored.");
        }
    }

    private boolean hasEnded(Game game, String session) {
        return sessions.activeAmong(game, List.of(session)).isEmpty();
    }

    private static boolean isActive(@Nullable LiveSession session) {
        return session != null && session.active();
    }
}
