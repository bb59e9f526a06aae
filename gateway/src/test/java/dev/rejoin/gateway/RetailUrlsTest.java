package dev.rejoin.gateway;

import static dev.rejoin.gateway.GatewayRig.RIG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.internal.InternalHeaders;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetailUrlsTest {
    static Game game(String id, String title, String hostnames) {
        Game game = GameFileReader.parse(
                "test.yaml",
                "{id: %s, name: N, gamespy: {titles: [{gamename: %spc, key: k, %s}], hostnames: [%s]}}"
                        .formatted(id, id, title, hostnames)
                        .getBytes(UTF_8));
        RIG.catalogue.put(game);
        return game;
    }

    @BeforeAll
    static void twoGamesShareAName() {
        game("olda", "productId: 71, webFolder: Skate", "www.a.example, shared.example");
        game("oldb", "productId: 72, webFolder: surf", "shared.example");
    }

    @ParameterizedTest
    @CsvSource({
        "gamestats.gamespy.com, /skate/motd.txt?1, olda, /motd.txt?1",
        "shared.example, /SURF/motd.txt?2, oldb, /motd.txt?2",
        "olda.localhost, /surf/motd.txt?3, oldb, /motd.txt?3",
        "'', /surf/motd.txt?4, oldb, /motd.txt?4",
        "WWW.A.example:80, /motd.txt?5, olda, /motd.txt?5"
    })
    void thePathOrAnOldNamePicksTheGame(String host, String target, String game, String forwarded) throws IOException {
        assertThat(RIG.raw("GET " + target + " HTTP/1.0\nHost: " + host + "\n\n"))
                .contains(" 200 ");
        assertThat(RIG.lastCall().header(InternalHeaders.GAME)).isEqualTo(game);
        assertThat(RIG.lastCall().target()).isEqualTo(forwarded);
    }

    @ParameterizedTest
    @CsvSource({
        "shared.example, /motd.txt",
        "shared.example, /other/motd.txt",
        "www.a.example, /v1/motd",
        "shared.example, /skate/v1/motd",
        "shared.example, /skate/internal/ratings",
        "shared.example, /skate/../motd.txt"
    })
    void nothingElseIsReachedThatWay(String host, String target) throws IOException {
        assertThat(RIG.raw("GET " + target + " HTTP/1.0\nHost: " + host + "\n\n"))
                .contains(" 404 ");
    }
}
