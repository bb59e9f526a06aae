package dev.rejoin.cli.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.cli.PlayerTerminal;
import dev.rejoin.testkit.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccountCommandsTest {
    private final String game = Deployment.newGame();
    private final Http visitor = Deployment.visitor(game);
    private PlayerTerminal playerTerminal;
    private Path file;

    @BeforeEach
    void sitDown(@TempDir Path home) {
        playerTerminal = new PlayerTerminal(home.resolve("rejoin"));
        file = playerTerminal.config().resolve("logins.json");
    }

    @Test
    void aLoginOutlivesItsCommandAndLeavesTheGameAlone() throws IOException {
        assertThat(playerTerminal
                        .runWithInput(
                                HttpPlayer.PASSWORD + "\r\n",
                                "signup",
                                "Ranger",
                                "--email",
                                "r@example.org",
                                "--game",
                                PlayerTerminal.url(game) + "/")
                        .expectSuccess())
                .contains("Your id is 1");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(file).content().doesNotContain(HttpPlayer.PASSWORD);
        HttpPlayer playing = HttpPlayer.logIn(visitor, 1, "game");
        assertThat(playerTerminal.run("whoami").expectSuccess()).contains("Ranger (id 1)", "Newcomer, rating 0");

        Http first = withKeptToken();
        playerTerminal
                .runWithInput(HttpPlayer.PASSWORD, "login", "r@example.org")
                .expectSuccess();
        first.get("/v1/profiles/me").expectProblem(401, "no-session");
        Http second = withKeptToken();
        assertThat(playerTerminal.run("logout").expectSuccess()).contains("Logged out");

        second.get("/v1/profiles/me").expectProblem(401, "no-session");
        playing.http().get("/v1/profiles/me").expect(200);
        assertThat(file).content().doesNotContain("token");
        playerTerminal.run("whoami").expectFailure("not logged in");
    }

    @Test
    void eachGameHasItsLoginAndTheLastIsTheDefault() {
        String other = Deployment.newGame();
        playerTerminal.logIn(game, HttpPlayer.signUp(visitor, "First").id());
        playerTerminal.logIn(
                other, HttpPlayer.signUp(Deployment.visitor(other), "Second").id());

        assertThat(playerTerminal.run("whoami").expectSuccess()).contains("Second");
        assertThat(playerTerminal
                        .run("whoami", "--game", PlayerTerminal.url(game))
                        .expectSuccess())
                .contains("First");
    }

    @Test
    void theNextCommandAnnouncesANewRankOnce() {
        HttpPlayer ann = HttpPlayer.signUp(visitor, "Ann");
        HttpPlayer bob = HttpPlayer.signUp(visitor, "Bob");
        playerTerminal.logIn(game, ann.id());
        for (String level : List.of("load_BO", "load_BA")) {
            String match = "/v1/matches/"
                    + ann.http()
                            .post("/v1/matches", Map.of("level", level, "players", List.of(ann.id(), bob.id())))
                            .expect(201)
                            .get("id")
                            .asString();
            bob.http().put(match + "/confirmation").expect(200);
            ann.http()
                    .put(
                            match + "/result",
                            Map.of(
                                    "scores",
                                    List.of(
                                            Map.of("profile", ann.id(), "score", 9, "combo", 9),
                                            Map.of("profile", bob.id(), "score", 1))))
                    .expect(200);
        }
        await().atMost(Duration.ofSeconds(30))
                .until(() ->
                        ann.http().get("/v1/profiles/me").json().get("rank").asInt() > 0);

        Deployment.Outcome next = playerTerminal.run("browse", "--json");

        assertThat(next.err()).contains("Promoted: you are now Beginner (you were Newcomer).");
        assertThat(next.out().strip()).isEqualTo("{\"items\":[]}");
        assertThat(playerTerminal.run("whoami").err()).isEmpty();
    }

    @Test
    void aMistakeIsNamedAndCostsNoLogin() throws IOException {
        playerTerminal.run("whoami").expectFailure("--game");
        playerTerminal.run("whoami", "--game", "thug2").expectFailure("URL");
        playerTerminal.logIn(game, HttpPlayer.signUp(visitor, "Ann").id());
        playerTerminal.runWithInput("not the password", "login", "1").expectFailure("password");
        playerTerminal.runWithInput("", "login", "1").expectFailure("No password");
        playerTerminal.runWithInput("x".repeat(5000), "login", "1").expectFailure("4096");
        playerTerminal.run("login", "Ann").expectFailure("id or your email");
        playerTerminal.run("whoami").expectSuccess();

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        playerTerminal.run("whoami").expectFailure("chmod 600");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Files.writeString(file, "{\"games\": secret");
        playerTerminal.run("whoami").expectFailure("damaged");
    }

    @Test
    void anEndedLoginIsForgottenAndBrowsingGoesOn() {
        playerTerminal.logIn(game, HttpPlayer.signUp(visitor, "Ann").id());
        withKeptToken().delete("/v1/sessions/current").expect(204);

        Deployment.Outcome browsing = playerTerminal.run("browse");

        assertThat(browsing.expectSuccess()).contains("No servers.");
        assertThat(browsing.err()).contains("profile 1 has ended");
        assertThat(file).content().doesNotContain("token");
    }

    @Test
    void foldersAndUrlsHaveOneSpelling() {
        assertThat(PlayerCommand.defaultFolder(Map.of("XDG_CONFIG_HOME", "/x", "HOME", "/h")))
                .isEqualTo(Path.of("/x/rejoin"));
        assertThat(PlayerCommand.defaultFolder(Map.of("XDG_CONFIG_HOME", "x", "HOME", "/h")))
                .isEqualTo(Path.of("/h/.config/rejoin"));
        assertThat(GameUrl.parse("HTTP://Thug2.Localhost:80//")).hasToString("http://thug2.localhost");
    }

    private Http withKeptToken() {
        return visitor.with(
                "Authorization",
                "Bearer "
                        + new LoginFile(playerTerminal.config())
                                .find(GameUrl.parse(PlayerTerminal.url(game)))
                                .orElseThrow()
                                .token());
    }
}
