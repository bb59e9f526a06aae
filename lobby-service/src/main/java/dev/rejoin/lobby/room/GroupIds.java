package dev.rejoin.lobby.room;

import dev.rejoin.platform.game.Game;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** GameSpy knows a room as a group, whose id is the room's position in the game file, from 1. */
public final class GroupIds {
    private GroupIds() {}

    public static OptionalInt of(Game game, String roomId) {
        return IntStream.rangeClosed(1, game.rooms().size())
                .filter(id -> game.rooms().get(id - 1).id().equals(roomId))
                .findFirst();
    }

    public static Optional<Game.Room> room(Game game, int groupId) {
        return groupId >= 1 && groupId <= game.rooms().size()
                ? Optional.of(game.rooms().get(groupId - 1))
                : Optional.empty();
    }
}
