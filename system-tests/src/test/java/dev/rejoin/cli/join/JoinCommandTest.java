package dev.rejoin.cli.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.Desk;
import dev.rejoin.cli.User;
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
    private final User host = User.signUp(Deployment.visitor(game), "Host");
    private final User me = User.signUp(Deployment.visitor(game), "Me");
    private Desk desk;

    @BeforeEach
    void logIn(@TempDir Path config) {
        desk = new Desk(config);
        desk.logIn(game, me.id());
    }

    @Test
    void aRunningPortIsSentThereUnlessItsRankIsTooLow() throws IOException {
        String id = Desk.host(host, "Ramp", 5150, Map.of());
        Desk.host(host, "Pros", 5151, Map.of("minRank", 7, "dedicated", true));
        configure("touch", desk.config().resolve("ran").toString());

        desk.run("join", "pros").expectFailure("from Pro", "Newcomer");
        desk.run("join", "ram").expectSuccess();

        assertThat(me.awaitEvent("goto").at("/server/id").asString()).isEqualTo(id);
        assertThat(desk.config().resolve("ran")).doesNotExist();
    }

    @Test
    void withNoGameRunningTheCommandRunsWithoutAShell() throws IOException {
        String id = Desk.host(host, "$(exit 3); x", 5150, Map.of("dedicated", true));
        Desk.host(host, "Home", 5151, Map.of());
        me.http().delete("/v1/sessions/current").expect(204);
        desk.run("join", id).expectFailure("No game of yours", "join.json");
        desk.run(
                        "join",
                        id,
                        "--via=ezquake",
                        "--pipe",
                        desk.config().resolve("logins.json").toString())
                .expectFailure("not a FIFO");

        configure("touch", desk.config() + "/$HOME; {address}");
        desk.run("join", "127.0.0.1:5150").expectSuccess();
        assertThat(desk.config().resolve("$HOME; 127.0.0.1:5150")).exists();
        desk.run("join", "Home").expectFailure("hides its address");

        configure("false");
        desk.run("join", id).expectFailure("status 1");
        configure();
        desk.run("join", id).expectFailure("list of words");
    }

    private void configure(String... words) throws IOException {
        Files.writeString(
                desk.config().resolve("join.json"),
                JsonMapper.shared().writeValueAsString(Map.of(Desk.url(game), words)));
    }
}
