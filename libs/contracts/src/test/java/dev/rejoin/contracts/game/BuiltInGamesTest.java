package dev.rejoin.contracts.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltInGamesTest {
    @Test
    void anOptionalGameIsNamedAfterItsFirstTitleAndSaysWhatItUses() {
        assertThat(BuiltInGames.all()).hasSizeGreaterThanOrEqualTo(30);
        ShippedGames.filesIn("optional/").forEach((name, bytes) -> {
            Game game = GameFileReader.parse(name, bytes);
            assertThat(name).isEqualTo(game.id() + ".yaml");
            assertThat(game.gamespy().titles().get(0).gamename()).isEqualTo(game.id());
            Compatibility compatibility =
                    BuiltInGames.byId(game.id()).orElseThrow().compatibility();
            assertThat(compatibility.evidence()).isNotEmpty();
            assertThat(compatibility.services()).isNotEmpty();
        });
    }

    @Test
    void aFileWithoutItsTitlesQuirksHasTheKnownOnes() {
        GameSpyRules known = BuiltInGames.byId("thug1").orElseThrow().game().gamespy();
        String titles = "name: N\ngamespy:\n  titles: [{gamename: other, key: k}, {gamename: THPS5PC, key: k}]\n";
        GameSpyRules own = withBody(titles).gamespy();

        assertThat(withBody(titles.replace("THPS5PC", "thps5ps2")).gamespy().isFixedNick("proskater"))
                .isTrue();
        assertThat(own.files()).isNotEmpty().isEqualTo(known.files());
        assertThat(List.of(own.hosts(), own.browsers(), own.chat(), own.profiles()))
                .isEqualTo(List.of(known.hosts(), known.browsers(), known.chat(), known.profiles()));
        assertThat(withBody(titles + "  files: []").gamespy().files()).isEmpty();
    }

    @Test
    void theFirstFileThatFitsIsServedWhateverTheLetterCase() {
        GameSpyRules rules = withFiles("{path: /a/News.txt, text: \"é\\nb\"}, {path: /a/*.txt, base64: AP8=}");

        assertThat(rules.file("/A/news.TXT").orElseThrow().fixedContent()).isEqualTo("é\r\nb\r\n".getBytes(UTF_8));
        assertThat(rules.file("/a/b/c.txt").orElseThrow().fixedContent()).containsExactly(0, -1);
        assertThat(rules.file("/a/c.dat")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {path: /a}                                 | exactly one of
            {path: /a, text: x, motd: text}            | exactly one of
            {path: /v1/motd, text: x}                  | outside /v1/
            {path: /a*b*, text: x}                     | a path such as
            {path: /a, base64: "!"}                    | Base64
            {path: /a, motd: html}                     | checksummed-text
            {path: /a, text: x}, {path: /A, text: y}   | same path
            """)
    void aMistakeInAFileIsNamed(String files, String cause) {
        assertThatThrownBy(() -> withFiles(files)).hasMessageContaining(cause);
    }

    @Test
    void aRoomsGroupIdIsItsOwnOrItsPosition() {
        Game game = withBody("name: N\nrooms: [{id: a, name: A, groupId: 571, groupKeys: {Cat: x}}, {id: b, name: B}]");

        assertThat(game.roomOfGroup(571).orElseThrow().groupKeys()).containsEntry("cat", "x");
        assertThat(game.roomOfGroup(2).orElseThrow().id()).isEqualTo("b");
        assertThat(game.roomOfGroup(1)).isEmpty();
        assertThatThrownBy(() -> withBody("name: N\nrooms: [{id: a, name: A, groupId: 2}, {id: b, name: B}]"))
                .hasMessageContaining("groupId");
    }

    private static GameSpyRules withFiles(String files) {
        return withBody("name: N\ngamespy: {titles: [], files: [" + files + "]}")
                .gamespy();
    }

    private static Game withBody(String yaml) {
        return GameFileReader.parse("test.yaml", ("id: test\n" + yaml).getBytes(UTF_8));
    }
}
