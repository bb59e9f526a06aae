package dev.rejoin.cli.admin;

import dev.rejoin.cli.Deployment;
import dev.rejoin.contracts.api.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An admin at the command line, and a new game. */
final class AdminTerminal {
    final String game = Deployment.newGame();
    final dev.rejoin.testkit.Http visitor = Deployment.visitor(game);

    Deployment.Outcome run(String command, Object... arguments) {
        return Deployment.run(Stream.concat(
                        Stream.of("admin", "--data", Deployment.data().toString(), command, game),
                        Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new));
    }

    String ok(String command, Object... arguments) {
        return run(command, arguments).expectSuccess();
    }

    JsonNode json(String command, Object... arguments) {
        return Json.read(
                ok(
                        command,
                        Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray()),
                JsonNode.class);
    }

    /** The oldest first. */
    List<String> audited() {
        List<String> actions = new ArrayList<>(json("audit")
                .get("items")
                .valueStream()
                .map(entry -> entry.get("action").asString())
                .toList());
        Collections.reverse(actions);
        return actions;
    }

    dev.rejoin.testkit.Reply logIn(int profile, String password) {
        return visitor.post("/v1/sessions", Map.of("profileId", profile, "password", password));
    }

    String firstRoom() {
        return "/v1/rooms/" + visitor.get("/v1/rooms").items().get(0).get("id").asString();
    }
}
