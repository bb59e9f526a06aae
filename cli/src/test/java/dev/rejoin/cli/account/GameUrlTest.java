package dev.rejoin.cli.account;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GameUrlTest {
    private static final String LAUNCHERS_TRAINING_URL = "http://127.0.0.1:0";

    @Test
    void aPlayersCommandGetsAsFarAsConnectingToPortZero() {
        assertThat(GameUrl.parse(LAUNCHERS_TRAINING_URL)).hasToString(LAUNCHERS_TRAINING_URL);
    }

    @Test
    void noGameHasPortZeroInItsBase() {
        assertThat(GameUrl.asBase(LAUNCHERS_TRAINING_URL)).isEmpty();
        assertThat(GameUrl.asBase("http://127.0.0.1:1/")).isPresent();
    }
}
