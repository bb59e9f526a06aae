package dev.rejoin.profile;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Reply;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A player who has signed up, and the address that they play from. */
public record Member(Game game, int id, String name, String email, Http home) {
    public static final String PASSWORD = "kickflip to manual";

    public static Member signUp(Game game, String name) {
        Http home = Deployment.stranger(game);
        String email = Deployment.newEmail();
        JsonNode profile = home.post("/v1/profiles", Map.of("name", name, "password", PASSWORD, "email", email))
                .expect(201);
        return new Member(game, profile.get("id").asInt(), name, email, home);
    }

    public Login logIn() {
        return logIn("game");
    }

    public Login logIn(String client) {
        return Login.of(this, tryLogIn(client, PASSWORD).expect(201));
    }

    public Reply tryLogIn(String client, String password) {
        return home.post("/v1/sessions", Map.of("email", email, "password", password, "client", client));
    }
    /** The same player, calling from elsewhere or through another replica. */
    public Member through(Http other) {
        return new Member(game, id, name, email, other);
    }
}
