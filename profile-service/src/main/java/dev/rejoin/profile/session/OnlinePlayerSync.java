package dev.rejoin.profile.session;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.platform.db.Outbox;
import dev.rejoin.profile.account.ProfileChanged;
import dev.rejoin.profile.friend.BlockersChanged;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps each {@link OnlinePlayer} in step with the player's profile, blockers and active sessions. */
@Component
class OnlinePlayerSync {
    private final LiveSessions sessions;
    private final OnlinePlayerLoader loader;
    private final LiveTable<OnlinePlayer> players;
    private final Outbox.Lane<Integer> changes;

    OnlinePlayerSync(
            OnlinePlayers players, LiveSessions sessions, OnlinePlayerLoader loader, Outbox outbox, GameMeters meters) {
        this.sessions = sessions;
        this.loader = loader;
        this.players = players.table();
        this.changes =
                outbox.lane("online-players", Integer.class, (game, profileId, repeatKey) -> reload(game, profileId));
        meters.gauge("rejoin.players.online", this.players::count);
    }

    @EventListener
    void on(ProfileChanged change) {
        loader.raiseRevision(change.profileId());
        changes.add(change.game(), change.profileId());
    }

    @EventListener
    void on(BlockersChanged change) {
        loader.raiseRevision(change.profile().id());
        changes.add(change.game(), change.profile().id());
    }

    void add(Game game, LiveSession session) {
        LiveTable.Change<OnlinePlayer> change = players.update(game, Integer.toString(session.profileId()), player -> {
            if (player == null) {
                return loader.load(game, session);
            }
            return player.session(session.id()).isPresent()
                    ? player
                    : player.withSessions(
                            Stream.concat(player.sessions().stream(), Stream.of(SessionActivity.of(session)))
                                    .toList());
        });
        // A change that was committed while the record was being made found nothing to update.
        if (change.before() == null && loader.unchangedSinceLogin(game, session).isEmpty()) {
            reload(game, session.profileId());
        }
    }

    /**
     * Makes the player's record agree with the session's. Looking again afterwards means that of two who race, such as
     * a resume and a logout, the last one leaves it right.
     */
    void settle(Game game, int profileId, String sessionId) {
        Optional<LiveSession> applied;
        Optional<LiveSession> active = activeSession(game, sessionId);
        do {
            applied = active;
            applied.ifPresentOrElse(session -> add(game, session), () -> remove(game, profileId, sessionId));
            active = activeSession(game, sessionId);
        } while (!active.equals(applied));
    }

    /** Drops the sessions that a replica left behind when it died between two steps. */
    void settleAll(Game game) {
        List<OnlinePlayer> online =
                players.list(game).stream().map(LiveTable.Entry::value).toList();
        Set<String> active = sessions.activeAmong(
                game,
                online.stream()
                        .flatMap(player -> player.sessions().stream())
                        .map(SessionActivity::session)
                        .toList());
        online.forEach(player -> player.sessions().stream()
                .filter(session -> !active.contains(session.session()))
                .forEach(session -> settle(game, player.card().id(), session.session())));
    }

    private Optional<LiveSession> activeSession(Game game, String id) {
        return sessions.table().get(game, id).filter(LiveSession::active);
    }

    private void remove(Game game, int profileId, String sessionId) {
        players.update(game, Integer.toString(profileId), player -> {
            List<SessionActivity> rest = player == null
                    ? List.of()
                    : player.sessions().stream()
                            .filter(session -> !session.session().equals(sessionId))
                            .toList();
            return player == null || rest.isEmpty() ? null : player.withSessions(rest);
        });
    }

    private void reload(Game game, int profileId) {
        players.update(
                game,
                Integer.toString(profileId),
                player -> player == null ? null : loader.load(game, profileId, player.sessions()));
    }
}
