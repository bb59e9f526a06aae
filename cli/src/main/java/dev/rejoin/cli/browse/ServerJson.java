package dev.rejoin.cli.browse;

import dev.rejoin.client.Player;
import dev.rejoin.client.Server;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/** The list for scripts: the API's fields, with {@code ping} and {@code friends}. It is printable ASCII throughout. */
final class ServerJson {
    private ServerJson() {}

    static String of(List<ServerRow> rows) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonMapper.shared().createGenerator(text)) {
            json.writeStartObject().writeArrayPropertyStart("items");
            rows.forEach(row -> write(json, row));
            json.writeEndArray().writeEndObject();
        }
        // JSON lets DEL and the 8-bit controls through, and terminals obey those.
        StringBuilder ascii = new StringBuilder();
        text.toString().chars().forEach(c -> {
            if (c <= '~') {
                ascii.append((char) c);
            } else {
                ascii.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            }
        });
        return ascii.toString();
    }

    private static void write(JsonGenerator json, ServerRow row) {
        Server server = row.server();
        json.writeStartObject()
                .writeStringProperty("id", server.id())
                .writeStringProperty("protocol", row.protocol())
                .writeStringProperty("name", server.name())
                .writeName("host");
        Player host = server.host();
        if (host == null) {
            json.writeNull();
        } else {
            player(json, host.id(), host.name()).writeEndObject();
        }
        json.writeStringProperty("room", server.room())
                .writeStringProperty("map", server.map())
                .writeStringProperty("mode", server.mode())
                .writeNumberProperty("maxPlayers", server.maxPlayers())
                .writeNumberProperty("playerCount", server.playerCount())
                .writeNumberProperty("spectatorCount", server.spectatorCount())
                .writeArrayPropertyStart("players");
        server.players()
                .forEach(seat -> number(player(json, seat.id(), seat.name()), "score", seat.score())
                        .writeBooleanProperty("spectator", seat.spectator())
                        .writeEndObject());
        json.writeEndArray();
        number(json, "minRank", server.minRank());
        number(json, "maxRank", server.maxRank());
        json.writeBooleanProperty("dedicated", server.dedicated())
                .writeStringProperty("address", row.address())
                .writeStringProperty(
                        "queryAddress",
                        ServerAddress.forQueries(server)
                                .map(ServerAddress::toString)
                                .orElse(null))
                .writeStringProperty("queryProtocol", row.queryProtocol())
                .writeObjectPropertyStart("rules");
        server.rules().forEach(json::writeStringProperty);
        json.writeEndObject()
                .writeStringProperty("updatedAt", server.updatedAt().toString());
        number(json, "ping", row.pingMillis()).writeArrayPropertyStart("friends");
        row.friends().forEach(friend -> player(json, friend.id(), friend.name()).writeEndObject());
        json.writeEndArray().writeEndObject();
    }

    private static JsonGenerator player(JsonGenerator json, @Nullable Integer id, String name) {
        return number(json.writeStartObject(), "id", id).writeStringProperty("name", name);
    }

    private static JsonGenerator number(JsonGenerator json, String field, @Nullable Number value) {
        return value == null ? json.writeNullProperty(field) : json.writeNumberProperty(field, value.longValue());
    }
}
