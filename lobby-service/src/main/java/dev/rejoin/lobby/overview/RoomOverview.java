package dev.rejoin.lobby.overview;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.lobby.room.RoomService;
import dev.rejoin.lobby.server.ServerList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A game's rooms, with the players and servers that each has. */
@Component
public class RoomOverview {
    private final RoomService rooms;
    private final ServerList servers;

    public record RoomView(
            String id,
            String name,
            int players,
            int maxPlayers,
            int servers,
            @Nullable Integer minRank,
            @Nullable Integer maxRank) {}

    RoomOverview(RoomService rooms, ServerList servers) {
        this.rooms = rooms;
        this.servers = servers;
    }

    /** In the order of the game file. */
    public List<RoomView> of(Game game) {
        Map<String, Integer> players = rooms.headcounts(game);

        return game.rooms().stream()
                .map(room -> new RoomView(
                        room.id(),
                        room.name(),
                        players.getOrDefault(room.id(), 0),
                        room.maxPlayers(),
                        servers.countIn(game, room.id()),
                        room.minRank(),
                        room.maxRank()))
                .toList();
    }
}
