package dev.rejoin.lobby.server;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.lobby.state.TableMirror;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows a server in the presence of the players whom its roster names. */
final class RosterPresence {
    private final OnlinePlayers players;
    private final TableMirror<ListedServer> servers;

    RosterPresence(OnlinePlayers players, TableMirror<ListedServer> servers) {
        this.players = players;
        this.servers = servers;
    }

    void follow(Game game, String id, @Nullable ListedServer before, @Nullable ListedServer after) {
        Set<ServerRoster.Admission> shown = present(before);
        Set<ServerRoster.Admission> wanted = present(after);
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
    private void show(Game game, String id, Set<ServerRoster.Admission> shown, Set<ServerRoster.Admission> wanted) {
        for (ServerRoster.Admission player : shown) {
            if (!wanted.contains(player)) {
                edit(game, player, activity -> id.equals(activity.server()) ? activity.withServer(null) : activity);
            }
        }
        List<Integer> ids =
                wanted.stream().map(ServerRoster.Admission::profileId).toList();
        Set<String> nowhere = players.getAll(game, ids).stream()
                .flatMap(player -> player.sessions().stream())
                .filter(activity -> activity.server() == null)
                .map(SessionActivity::session)
                .collect(Collectors.toSet());
        for (ServerRoster.Admission player : wanted) {
            if (!shown.contains(player) || nowhere.contains(player.session())) {
                edit(game, player, activity -> activity.withServer(id));
            }
        }
    }

    private void edit(Game game, ServerRoster.Admission player, UnaryOperator<SessionActivity> edit) {
        players.updateSession(game, player.profileId(), player.session(), edit);
    }

    private static Set<ServerRoster.Admission> present(@Nullable ListedServer server) {
        return server == null ? Set.of() : server.roster().present();
    }
}
