package dev.rejoin.cli.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.cli.PlayerTerminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class JoinCommandTest {
    private final String game = Deployment.newGame();
    private final HttpPlayer host = HttpPlayer.signUp(Deployment.visitor(game), "Host");
    private final HttpPlayer me = HttpPlayer.signUp(Deployment.visitor(game), "Me");
    private PlayerTerminal playerTerminal;

    @BeforeEach
    void logIn(@TempDir Path config) {
        playerTerminal = new PlayerTerminal(config);
        playerTerminal.logIn(game, me.id());
    }

    @Test
    void aRunningPortIsSentThereUnlessItsRankIsTooLow() throws IOException {
        String id = PlayerTerminal.host(host, "Ramp", 5150, Map.of());
        PlayerTerminal.host(host, "Pros", 5151, Map.of("minRank", 7, "dedicated", true));
        configure("touch", playerTerminal.config().resolve("ran").toString());

        playerTerminal.run("join", "pros").expectFailure("from Pro", "Newcomer");
        playerTerminal.run("join", "ram").expectSuccess();

        assertThat(me.awaitEvent("goto").at("/server/id").asString()).isEqualTo(id);
        assertThat(playerTerminal.config().resolve("ran")).doesNotExist();
    }

    @Test
    void withNoGameRunningTheCommandRunsWithoutAShell() throws IOException {
        String id = PlayerTerminal.host(host, "$(exit 3); x", 5150, Map.of("dedicated", true));
        PlayerTerminal.host(host, "Home", 5151, Map.of());
        me.http().delete("/v1/sessions/current").expect(204);
        playerTerminal.run("join", id).expectFailure("No game of yours", "join.json");
        playerTerminal
                .run(
                        "join",
                        id,
                        "--via=ezquake",
                        "--pipe",
                        playerTerminal.config().resolve("logins.json").toString())
                .expectFailure("not a FIFO");

        configure("touch", playerTerminal.config() + "/$HOME; {address}");
        playerTerminal.run("join", "127.0.0.1:5150").expectSuccess();
        assertThat(playerTerminal.config().resolve("$HOME; 127.0.0.1:5150")).exists();
        playerTerminal.run("join", "Home").expectFailure("hides its address");

        configure("false");
        playerTerminal.run("join", id).expectFailure("status 1");
        configure();
        playerTerminal.run("join", id).expectFailure("list of words");
    }

    private void configure(String... words) throws IOException {
        Files.writeString(
                playerTerminal.config().resolve("join.json"),
                JsonMapper.shared().writeValueAsString(Map.of(PlayerTerminal.url(game), words)));
    }
}
