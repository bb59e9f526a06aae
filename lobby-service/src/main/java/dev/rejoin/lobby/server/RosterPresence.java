package dev.rejoin.lobby.server;

import dev.rejoin.lobby.state.Mirror;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Attendance;
import dev.rejoin.platform.live.OnlinePlayers;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows a server in the presence of the players whom its roster names. */
final class RosterPresence {
    private final OnlinePlayers players;
    private final Mirror<Server> servers;

    RosterPresence(OnlinePlayers players, Mirror<Server> servers) {
        this.players = players;
        this.servers = servers;
    }

    void follow(Game game, String id, @Nullable Server before, @Nullable Server after) {
        Set<Roster.Admission> shown = present(before);
        Set<Roster.Admission> wanted = present(after);
        if (shown.isEmpty() && wanted.isEmpty()) {
            return;
        }
        // A later change may have been shown first, so look again after writing.
        do {
            show(game, id, shown, wanted);
            shown = wanted;
            wanted = present(servers.current(game, id).orElse(null));
        } while (!wanted.equals(shown));
    }

    /** The server that a player came to last stands, though the one they left may go on naming them for a while. */
    private void show(Game game, String id, Set<Roster.Admission> shown, Set<Roster.Admission> wanted) {
        for (Roster.Admission player : shown) {
            if (!wanted.contains(player)) {
                edit(
                        game,
                        player,
                        attendance -> id.equals(attendance.server()) ? attendance.withServer(null) : attendance);
            }
        }
        Set<String> nowhere = players
                .getAll(game, wanted.stream().map(Roster.Admission::profileId).toList())
                .stream()
                .flatMap(player -> player.sessions().stream())
                .filter(attendance -> attendance.server() == null)
                .map(Attendance::session)
                .collect(Collectors.toSet());
        for (Roster.Admission player : wanted) {
            if (!shown.contains(player) || nowhere.contains(player.session())) {
                edit(game, player, attendance -> attendance.withServer(id));
            }
        }
    }

    private void edit(Game game, Roster.Admission player, UnaryOperator<Attendance> edit) {
        players.updateSession(game, player.profileId(), player.session(), edit);
    }

    private static Set<Roster.Admission> present(@Nullable Server server) {
        return server == null ? Set.of() : server.roster().present();
    }
}
