package dev.rejoin.contracts.game;

import java.util.List;

/**
 * The {@code quakeworld} section of a game file, which puts the game behind the master port.
 *
 * @param room where the servers that report there are listed
 */
public record QuakeWorldRules(String room) {
    static QuakeWorldRules read(YamlValue value, List<Game.Room> rooms) {
        YamlValue room = value.fields("room").required("room");
        String id = GameFileReader.id(room);
        if (rooms.stream().noneMatch(each -> each.id().equals(id))) {
            throw room.mistake("'room' must be the id of an entry under 'rooms', and '" + id + "' is not.");
        }
        return new QuakeWorldRules(id);
    }
}
