package dev.rejoin.lobby.adapter.quake;

import static dev.rejoin.lobby.server.ServerTexts.UNNAMED;

import dev.rejoin.lobby.server.ServerRoster;
import dev.rejoin.lobby.server.ServerSettings;
import dev.rejoin.wire.quake.QuakeText;
import dev.rejoin.wire.quake.ServerStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A status in the terms of the server list. */
record StatusMapper(ServerSettings settings, List<ServerRoster.Row> rows) {
    static StatusMapper of(ServerStatus status, int port, String room) {
        Map<String, String> rules = new LinkedHashMap<>();
        status.info().forEach((key, value) -> rules.putIfAbsent(QuakeText.readable(key), QuakeText.readable(value)));
        String seats = rules.getOrDefault("maxclients", "").strip();
        return new StatusMapper(
                new ServerSettings(
                        named(rules.getOrDefault("hostname", "")),
                        port,
                        seats.matches("[0-9]{1,9}")
                                ? Integer.parseInt(seats)
                                : status.clients().size(),
                        room,
                        unlessBlank(rules.get("map")),
                        unlessBlank(rules.get("mode")),
                        null,
                        null,
                        true,
                        rules),
                status.clients().stream()
                        .map(client -> new ServerRoster.Row(
                                null,
                                named(QuakeText.readable(client.name())),
                                client.spectator() ? null : Long.valueOf(client.frags()),
                                client.spectator()))
                        .toList());
    }

    private static String named(String text) {
        return text.isBlank() ? UNNAMED : text.strip();
    }

    private static @Nullable String unlessBlank(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }
}
