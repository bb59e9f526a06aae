package dev.rejoin.contracts.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.internal.WellKnownPort;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShippedGamesTest {
    private final GameCatalogue games = ShippedGames.catalogue();

    @ParameterizedTest
    @CsvSource({
        "thug1, 2900, f6c822d4 7276630a d7720de9 ee1c63cf 399bd4e8 0d0f0229 09a44ec8 9db7727c 991b5359 73be7e94 a7ff414b 8ca30405",
        "thug2, 3500, 55894059 2a179957 cdafb450 cac27049 fc5833ee 86a2d65b f3ab73ab 991b5359 daf9a383 7078f66c cc877c27 0c27ca5e 532c99de d4b48511 8c32c761"
    })
    void levelsHaveTheRetailChecksumsInTheRetailOrder(String id, int maxRating, String checksums) {
        Game game = games.byHostname(id + ".localhost").orElseThrow();

        assertThat(game.levels())
                .map(level -> Level.hex(level.checksum()))
                .isEqualTo(Arrays.stream(checksums.split(" "))
                        .map(hex -> "0x" + hex)
                        .toList());
        assertThat(game.maxRating()).isEqualTo(maxRating);
        assertThat(game.rooms())
                .map(Game.Room::id)
                .containsExactly("us-east", "us-west", "europe", "asia-pacific", "beginners");
        assertThat(game.room("beginners").orElseThrow().maxRank()).isOne();
    }

    @Test
    void onlyQuakeWorldIsBehindTheMasterPort() {
        assertThat(games.all())
                .filteredOn(WellKnownPort.QUAKEWORLD_MASTER::serves)
                .map(Game::quakeworld)
                .containsExactly(new QuakeWorldRules("main"));
    }

    @Test
    void oneChecksumIsADifferentLevelInEachGame() {
        assertThat(Stream.of("thug1", "thug2")
                        .map(id -> games.byId(id)
                                .orElseThrow()
                                .level(0x991b5359)
                                .orElseThrow()
                                .name()))
                .containsExactly("Hotter than Hell", "Pro Skater");
    }
}
