package dev.rejoin.lobby.adapter.gamespy.browse;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.lobby.room.RoomService;
import dev.rejoin.lobby.server.ServerList;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** A game's rooms as GameSpy's groups. */
@Component
class GroupEntries {
    private final RoomService rooms;
    private final ServerList servers;

    GroupEntries(RoomService rooms, ServerList servers) {
        this.rooms = rooms;
        this.servers = servers;
    }

    List<ListEntry> of(Game game) {
        Map<String, Integer> headcounts = rooms.headcounts(game);
        Map<String, List<ListEntry>> hosted = new HashMap<>();
        servers.all(game)
                .forEach(server -> ServerEntries.of(game, server)
                        .ifPresent(entry -> hosted.computeIfAbsent(
                                        requireNonNullElse(server.settings().room(), ""), unused -> new ArrayList<>())
                                .add(entry)));
        return game.rooms().stream()
                .map(room -> group(
                        game, room, headcounts.getOrDefault(room.id(), 0), hosted.getOrDefault(room.id(), List.of())))
                .toList();
    }

    private static ListEntry group(Game game, Game.Room room, int waiting, List<ListEntry> hosted) {
        Integer maxRank = room.maxRank();
        BackslashPairs live = BackslashPairs.EMPTY
                .with("groupid", room.groupId())
                .with("numwaiting", waiting)
                .with("numservers", hosted.size())
                .with(
                        "numplayers",
                        hosted.stream().mapToInt(GroupEntries::playersOf).sum());
        BackslashPairs defaults = BackslashPairs.of("hostname", room.name())
                .with("maxwaiting", room.maxPlayers())
                .with("maxplayers", room.maxPlayers())
                .with("minrating", startOf(game, requireNonNullElse(room.minRank(), 0)))
                .with(
                        "maxrating",
                        maxRank == null || maxRank >= game.maxRank()
                                ? game.maxRating()
                                : startOf(game, maxRank + 1) - 1)
                // The Tony Hawk games' mark of an official room.
                .with("neversoft", 1);
        // Of a repeated key the first counts.
        Map<String, String> keys =
                live.with(BackslashPairs.of(room.groupKeys())).with(defaults).toMap();
        keys.computeIfPresent(
                "hostname", (key, name) -> ValueLimits.roomName(game.gamespy().browsers(), name));
        return ListEntry.group(room.groupId(), keys);
    }

    private static int playersOf(ListEntry server) {
        String count = server.keys().getOrDefault("numplayers", "");
        return count.matches("[0-9]{1,3}") ? Integer.parseInt(count) : 0;
    }
    /** The lowest rating that has a rank. */
    private static int startOf(Game game, int rank) {
        return game.rating().rankStarts().get(rank);
    }
}
