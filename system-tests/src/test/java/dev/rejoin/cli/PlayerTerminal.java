package dev.rejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A player at a terminal, with a config folder of their own. */
public record PlayerTerminal(Path config) {
    public static String url(String game) {
        return Deployment.instance().url() + "/g/" + game;
    }

    public Deployment.Outcome run(String... arguments) {
        return Deployment.run(Stream.concat(Stream.of(arguments), Stream.of("--config", config.toString()))
                .toArray(String[]::new));
    }

    public Deployment.Outcome runWithInput(String input, String... arguments) {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
        try {
            return run(arguments);
        } finally {
            System.setIn(before);
        }
    }

    public void logIn(String game, int id) {
        runWithInput(HttpPlayer.PASSWORD, "login", Integer.toString(id), "--game", url(game))
                .expectSuccess();
    }

    /** Lists a server, and gives its id. */
    public static String host(HttpPlayer host, String name, int port, Map<String, Object> more) {
        Map<String, Object> body = new HashMap<>(Map.of("name", name, "port", port, "maxPlayers", 8));
        body.putAll(more);
        return host.http().post("/v1/servers", body).expect(201).get("id").asString();
    }
}
