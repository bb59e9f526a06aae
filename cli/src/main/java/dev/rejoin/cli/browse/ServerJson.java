package dev.rejoin.cli.browse;

import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.client.Player;
import dev.rejoin.client.Server;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The list for scripts: the API's fields, with {@code ping} and {@code friends}. It is printable ASCII throughout. */
final class ServerJson {
    private ServerJson() {}

    static String of(List<ServerRow> rows) {
        return Terminal.asciiJson(JsonMapper.shared()
                .writeValueAsString(
                        Map.of("items", rows.stream().map(ServerJson::item).toList())));
    }

    private static ObjectNode item(ServerRow row) {
        Server server = row.server();
        List<Player> friends = row.friends().stream()
                .map(friend -> new Player(friend.id(), friend.name()))
                .toList();
        return JsonMapper.shared()
                .<ObjectNode>valueToTree(server)
                .put("protocol", server.protocol().name().toLowerCase(Locale.ROOT))
                .put("address", row.address())
                .put(
                        "queryAddress",
                        ServerAddress.forQueries(server)
                                .map(ServerAddress::toString)
                                .orElse(null))
                .put("queryProtocol", PingTarget.protocolOf(server).name().toLowerCase(Locale.ROOT))
                .put("ping", row.pingMillis())
                .putPOJO("friends", friends);
    }
}
