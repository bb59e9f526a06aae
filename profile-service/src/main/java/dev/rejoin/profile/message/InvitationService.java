package dev.rejoin.profile.message;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.PresenceStatus;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.contracts.state.ServerNames;
import dev.rejoin.platform.live.EventSender;
import dev.rejoin.profile.friend.Presence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Invites a friend to a game, over any protocol. An invitation reaches whoever is online now, and grants nothing. */
@Service
public class InvitationService {
    public static final String EVENT = "invitation";

    private static final int MAX_SERVER_ID_LENGTH = 128;

    /** What an unmodified game has room for. */
    private static final int MAX_LOCATION_LENGTH = 255;

    private final MessagePolicy policy;
    private final OnlinePlayers players;
    private final ServerNames servers;
    private final GameSpyLogins retailLogins;
    private final EventSender events;

    /** @param location where to go, in the unmodified game's own words */
    public record Draft(
            @Nullable Integer to,
            @Nullable String server,
            @Nullable String location) {}

    public record Outcome(boolean delivered) {}

    record Server(String id, String name) {}

    InvitationService(
            MessagePolicy policy,
            OnlinePlayers players,
            ServerNames servers,
            GameSpyLogins retailLogins,
            EventSender events) {
        this.policy = policy;
        this.players = players;
        this.servers = servers;
        this.retailLogins = retailLogins;
        this.events = events;
    }

    /** From a ported game, which names a listed server. */
    public Outcome toServer(Caller caller, Draft draft, @Nullable RequestKey key) {
        int to = InputChecks.profileId("to", draft.to());
        String id = InputChecks.line("server", draft.server(), MAX_SERVER_ID_LENGTH);
        String location = InputChecks.optionalLine("location", draft.location(), MAX_LOCATION_LENGTH);
        policy.admitTo(caller, to);
        String name = servers.of(caller.game(), id)
                .orElseThrow(() -> Refusal.notFound("No server " + InputChecks.quote(id) + " is listed."));
        return send(
                caller,
                to,
                new Server(id, name),
                location,
                Event.of(EVENT).with("productId", null).once(key == null ? null : EVENT + "/" + key.value()));
    }

    /** From an unmodified game, which has only its own words for the place. */
    public void toLocation(Caller caller, int to, int productId, String location) {
        policy.admitTo(caller, to);
        send(caller, to, null, location, Event.of(EVENT).with("productId", productId));
    }

    private Outcome send(Caller caller, int to, @Nullable Server server, @Nullable String location, Event event) {
        OnlinePlayer friend = players.get(caller.game(), to).orElse(null);
        if (friend == null) {
            return new Outcome(false);
        }
        List<String> sessions = new ArrayList<>(
                friend.sessions().stream().map(SessionActivity::session).toList());
        if (location == null) {
            // An unmodified game could do nothing with a server's id.
            retailLogins.allOf(caller.game(), to).forEach(login -> sessions.remove(login.session()));
        }
        PlayerRef from =
                new PlayerRef(caller.profileId(), players.of(caller).card().name());
        events.toSessions(
                caller.game(),
                sessions,
                event.with("from", from).with("server", server).with("location", location));
        // The answer must not give away a friend who has chosen to look offline.
        return new Outcome(!sessions.isEmpty() && Presence.of(friend).status() != PresenceStatus.OFFLINE);
    }
}
