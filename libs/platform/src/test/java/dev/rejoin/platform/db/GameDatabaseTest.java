package dev.rejoin.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.testkit.Race;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessException;

class GameDatabaseTest {
    private static final String TOTAL = "SELECT sum(value) FROM gateway.counter";

    private final Game game = Replica.SHARED_GAME;
    private final Replica replica = new Replica();
    private final GameDatabase database = replica.database;

    @BeforeEach
    void reset() {
        replica.execute(game, "UPDATE gateway.counter SET value = 0");
    }

    @AfterEach
    void stop() {
        replica.close();
    }

    @Test
    void aRefusalUndoesTheWriteAndItsFollowUps() {
        AtomicInteger followUps = new AtomicInteger();
        assertThatThrownBy(() -> database.change(game, () -> {
                    increment(1);
                    database.afterCommit(followUps::incrementAndGet);
                    throw Refusal.full("No room.");
                }))
                .hasMessage("No room.");

        assertThat(replica.number(game, TOTAL)).isZero();
        assertThat(followUps).hasValue(0);
    }

    @Test
    void theLoserOfADeadlockRunsAgainAndFollowsUpOnce() {
        Phaser bothHoldARow = new Phaser(2);
        AtomicInteger attempts = new AtomicInteger();
        AtomicInteger followUps = new AtomicInteger();
        Race.run(
                2,
                runner -> database.write(game, () -> {
                    database.afterCommit(followUps::incrementAndGet);
                    increment(1 + runner);
                    if (attempts.incrementAndGet() <= 2) {
                        bothHoldARow.arriveAndAwaitAdvance();
                    }
                    return increment(2 - runner);
                }));

        assertThat(attempts).hasValueGreaterThan(2);
        assertThat(followUps).hasValue(2);
        assertThat(replica.number(game, TOTAL)).isEqualTo(4);
    }

    @Test
    void aConnectionLostInAWriteIsA503AndTheNextCallWorks() {
        assertThatThrownBy(() -> database.change(game, () -> {
                    increment(1);
                    replica.sql
                            .sql("SELECT pg_terminate_backend(pg_backend_pid())")
                            .query()
                            .listOfRows();
                }))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.UNAVAILABLE));

        assertThat(replica.number(game, TOTAL)).isZero();
    }

    @Test
    void aBugIsNotPassedOffAsAnOutage() {
        assertThatThrownBy(() -> replica.number(game, "SELECT 1 FROM nowhere")).isInstanceOf(DataAccessException.class);
        assertThatThrownBy(() -> database.read(game, () -> replica.number(game, TOTAL)))
                .hasMessageContaining("must not nest");
        assertThatThrownBy(() -> database.afterCommit(() -> {})).isInstanceOf(IllegalStateException.class);
    }

    private int increment(int id) {
        return replica.sql
                .sql("UPDATE gateway.counter SET value = value + 1 WHERE id = ?")
                .param(id)
                .update();
    }
}
