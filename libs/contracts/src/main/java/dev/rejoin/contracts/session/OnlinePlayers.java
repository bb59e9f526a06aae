package dev.rejoin.contracts.session;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The players who are online. Only profile-service adds and removes them and their sessions. */
public final class OnlinePlayers {
    private final LiveTable<OnlinePlayer> table;

    public OnlinePlayers(LiveTables tables) {
        this.table = tables.lasting("players", OnlinePlayer.class);
    }

    /** Keyed by profile id. */
    public LiveTable<OnlinePlayer> table() {
        return table;
    }

    public Optional<OnlinePlayer> get(Game game, int profileId) {
        return table.get(game, Integer.toString(profileId));
    }

    /** Those of the players who are online. */
    public List<OnlinePlayer> getAll(Game game, Collection<Integer> profileIds) {
        return table.getAll(game, profileIds.stream().map(String::valueOf).toList());
    }

    /** The caller's own record. It is missing only for a moment, as their session ends or live state is lost. */
    public OnlinePlayer of(Caller caller) {
        return get(caller.game(), caller.profileId())
                .orElseThrow(() -> Refusal.unavailable("The session is being closed or restored."));
    }

    /** Changes what one session is doing. If that session has ended, nothing happens, whatever has replaced it. */
    public void updateSession(Game game, int profileId, String session, UnaryOperator<SessionActivity> edit) {
        table.update(
                game,
                Integer.toString(profileId),
                player -> player == null
                        ? null
                        : player.withSessions(player.sessions().stream()
                                .map(activity -> activity.session().equals(session) ? edit.apply(activity) : activity)
                                .toList()));
    }
}
