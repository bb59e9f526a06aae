package dev.rejoin.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.TestGames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GamesAreDataTest {
    @TempDir
    Path folder;

    @Test
    void aDroppedFileAddsAGameAndABrokenOneChangesNothing() throws IOException {
        String game = Deployment.newGame();
        Http visitor = Deployment.visitor(game);
        HttpPlayer player = HttpPlayer.signUp(visitor, "First");
        assertThat(player.id()).as("a database of its own").isEqualTo(1);
        String file = Files.readString(Deployment.fileOf(game));

        Files.writeString(Deployment.fileOf(game), file.replace("rooms:", "rooms: ["));
        // A later file is served only once the broken one has been read.
        Deployment.newGame();
        player.http().put("/v1/rooms/europe/members/me").expect(204);

        Files.writeString(
                Deployment.fileOf(game),
                "\ufeff" + file.replace("Welcome back", "Grüße").replace("\n", "\r\n"),
                StandardCharsets.UTF_16LE);
        await().untilAsserted(() -> assertThat(visitor.get("/motd.txt").body()).startsWith("Grüße"));
        player.http()
                .post("/v1/rooms/europe/chat", Map.of("text", "Still here"))
                .expect(204);
    }

    @Test
    void checkPassesTheShippedGames() {
        assertThat(Deployment.run("check", "../games").expectSuccess())
                .contains("(thug1): rooms 5, levels 12", "(thug2): rooms 5, levels 15");
    }

    @Test
    void checkNamesTheLineAndTheCause() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.yaml"), "id: a\nname: A\nrooms:\n  - {id: r, name: R, maxPlayers: many}\n");
        Deployment.run("check", file.toString()).expectFailure(file + ":4: 'maxPlayers' must be a whole number");
        Deployment.run("check", folder.resolve("none.yaml").toString()).expectFailure("no such file");
    }

    @Test
    void theMasterPortLeadsToOneRoomOfOneGame() throws IOException {
        String file = TestGames.shippedFile("quakeworld");
        Files.writeString(folder.resolve("a.yaml"), file);
        Path copy = Files.writeString(folder.resolve("b.yaml"), file.replace("id: quakeworld", "id: b"));
        Deployment.run("check", folder.toString()).expectFailure("the QuakeWorld master port is taken");
        Files.writeString(copy, file.replace("room: main", "room: attic"));
        Deployment.run("check", copy.toString()).expectFailure("'room' must be the id of an entry under 'rooms'");
    }

    @Test
    void checkOfAFolderFindsClashesBetweenFiles() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "id: a\nname: A\n");
        Files.writeString(folder.resolve("b.yaml"), "id: a\nname: B\n");
        Deployment.run("check", folder.toString()).expectFailure("the id 'a' is taken");
    }
}
