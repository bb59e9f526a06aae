package dev.rejoin.platform.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.ImportsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GamesFolderTest {
    private final GameCatalogue catalogue = new GameCatalogue();
    private final List<String> announced = new ArrayList<>();
    private Path folder;
    private GamesFolder games;

    @BeforeEach
    void serveOneGame(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("games"));
        games = new GamesFolder(folder, catalogue);
        catalogue.watch(game -> announced.add(game.name()));
        save("one.yaml", "id: one\nname: One\nhostnames: [one.example.org]");
    }

    @Test
    void addedAndChangedFilesTakeEffectOnce() throws IOException {
        save("two.YML", "id: two\nname: Two");
        save("one.yaml", "id: one\nname: Uno\nhostnames: [uno.example.org]");
        save("two.YML", "id: two\nname: Two # only a comment");

        assertThat(announced).containsExactly("One", "Two", "Uno");
        assertThat(catalogue.byHostname("UNO.example.org.")).map(Game::id).contains("one");
        assertThat(catalogue.byHostname("one.example.org")).isEmpty();
    }

    @Test
    void editorsLeftoversAreNotGameFiles() throws IOException {
        Files.createDirectory(folder.resolve("old.yaml"));
        for (String name : List.of(".one.yaml", "#one.yaml", "~one.yaml", "one.yaml~", "one.yaml.bak")) {
            save(name, "id: two\nname: Two");
        }
        assertThat(names()).containsExactly("One");
        assertThat(catalogue.mistakes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "id: one\nname: [", "id: one\nname: !%20 x", "id: other\nname: Other"})
    void aBrokenFileLeavesItsGameRunningAndHoldsUpNoOther(String broken) throws IOException {
        save("one.yaml", broken);
        save("two.yaml", "id: two\nname: Two");
        scan(10);
        assertThat(names()).containsExactly("One", "Two");
        assertThat(catalogue.mistakes()).singleElement().asString().startsWith(folder.resolve("one.yaml") + ":");

        save("one.yaml", "id: one\nname: Mended");
        assertThat(names()).containsExactly("Mended", "Two");
        assertThat(catalogue.mistakes()).isEmpty();
    }

    @Test
    void aCopyDoesNotTakeTheIdNowOrAtTheNextStart() throws IOException {
        Files.setLastModifiedTime(folder.resolve("one.yaml"), FileTime.fromMillis(1000));
        save("copy.yaml", "id: one\nname: Copy");
        assertThat(names()).containsExactly("One");
        assertThat(catalogue.mistakes())
                .containsExactly(folder.resolve("copy.yaml") + ": the id 'one' is taken by one.yaml.");

        GameCatalogue restarted = new GameCatalogue();
        new GamesFolder(folder, restarted).scan();
        assertThat(restarted.all()).map(Game::name).containsExactly("One");
    }

    @Test
    void aCopyDoesNotTakeOverWhileAnEditorSavesTheOriginal() throws IOException {
        save("copy.yaml", "id: one\nname: Copy");
        Files.delete(folder.resolve("one.yaml"));
        scan(2);
        save("one.yaml", "id: one\nname: Saved");

        assertThat(announced).containsExactly("One", "Saved");
    }

    @Test
    void aWebFolderBelongsToOneGameAndHidesNoRoute() throws IOException {
        String file = "id: %s\nname: N\ngamespy: {titles: [{gamename: %<s, key: k, webFolder: %s}]}";
        save("two.yaml", file.formatted("two", "skate"));
        save("three.yaml", file.formatted("three", "Skate"));
        save("four.yaml", file.formatted("four", "V1"));

        assertThat(catalogue.mistakes())
                .hasSize(2)
                .anyMatch(mistake -> mistake.contains("the web folder skate is taken by the game 'two'"))
                .anyMatch(mistake -> mistake.contains("'webFolder' must be one folder's name"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"one.example.org", "one.localhost"})
    void aHostnameBelongsToOneGame(String hostname) throws IOException {
        save("two.yaml", "id: two\nname: Two\nhostnames: [" + hostname + "]");

        assertThat(names()).containsExactly("One");
        assertThat(catalogue.mistakes()).singleElement().asString().contains(hostname + " is taken by the game 'one'");
    }

    @Test
    void aHostnameMovesOnceItIsGivenUp() throws IOException {
        save("two.yaml", "id: two\nname: Two\nhostnames: [one.example.org]");
        save("one.yaml", "id: one\nname: One");
        scan(1);

        assertThat(catalogue.byHostname("one.example.org")).map(Game::id).contains("two");
        assertThat(catalogue.mistakes()).isEmpty();
    }

    @Test
    void aGameEndsFiveScansAfterItsFile() throws IOException {
        Files.delete(folder.resolve("one.yaml"));
        scan(4);
        assertThat(names()).containsExactly("One");
        scan(1);
        assertThat(names()).isEmpty();
        assertThat(catalogue.byHostname("one.example.org")).isEmpty();

        save("one.yaml", "id: one\nname: Back");
        assertThat(names()).containsExactly("Back");
    }

    @Test
    void aRenamedFileKeepsItsGameUp() throws IOException {
        Files.move(folder.resolve("one.yaml"), folder.resolve("renamed.yaml"));
        for (int i = 0; i < 10; i++) {
            scan(1);
            assertThat(names()).containsExactly("One");
            assertThat(catalogue.mistakes()).isEmpty();
        }
        save("renamed.yaml", "id: one\nname: Renamed");
        assertThat(names()).containsExactly("Renamed");
    }

    @Test
    void aFolderThatIsGoneTakesNoGameDown() throws IOException {
        Files.move(folder, folder.resolveSibling("unmounted"));
        scan(10);

        assertThat(names()).containsExactly("One");
        assertThat(catalogue.mistakes()).singleElement().asString().contains("the games folder cannot be read");
    }

    @Test
    void anOldFileIsReadAgainOnlyOnceItLooksChanged() throws IOException {
        Path file = folder.resolve("one.yaml");
        FileTime old = FileTime.fromMillis(1000);
        Files.setLastModifiedTime(file, old);
        scan(1);
        Files.setLastModifiedTime(Files.writeString(file, Files.readString(file).replace("One", "Uno")), old);
        scan(1);
        assertThat(names()).containsExactly("One");

        Path other = Files.setLastModifiedTime(Files.copy(file, folder.resolve(".draft")), old);
        Files.move(other, file, StandardCopyOption.REPLACE_EXISTING);
        scan(1);
        assertThat(names()).containsExactly("Uno");
    }

    @Test
    void aSecondEditWithinOneTickOfTheFileSystemsClockIsSeen() throws IOException {
        Path file = folder.resolve("one.yaml");
        FileTime tick = FileTime.fromMillis(System.currentTimeMillis() + 600_000);
        Files.setLastModifiedTime(file, tick);
        scan(3);
        Files.setLastModifiedTime(Files.writeString(file, Files.readString(file).replace("One", "Uno")), tick);
        scan(1);
        assertThat(names()).containsExactly("Uno");
    }

    @Test
    void anImportIsServedUnlessAFileHasItsIdOrItsTitle() throws IOException {
        save(ImportsFile.NAME, """
                rejoin-imported-games\t1
                game\tone\tImported one
                title\tone\tk
                game\ttwo\tImported two
                title\ttwo\tk
                end
                """);
        assertThat(names()).containsExactly("One", "Imported two");

        save("mine.yaml", "id: mine\nname: Mine\ngamespy: {titles: [{gamename: two, key: k}]}");
        assertThat(names()).containsExactly("Mine", "One");
        assertThat(catalogue.mistakes()).isEmpty();

        Files.delete(folder.resolve("mine.yaml"));
        Files.delete(folder.resolve("one.yaml"));
        scan(5);
        assertThat(names()).containsExactly("Imported one", "Imported two");

        Files.delete(folder.resolve(ImportsFile.NAME));
        scan(4);
        assertThat(names()).hasSize(2);
        scan(1);
        assertThat(names()).isEmpty();
    }

    private void save(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
        games.scan();
    }

    private void scan(int times) {
        for (int i = 0; i < times; i++) {
            games.scan();
        }
    }

    private List<String> names() {
        return catalogue.all().stream().map(Game::name).toList();
    }
}
