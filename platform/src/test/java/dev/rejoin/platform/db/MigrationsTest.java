package dev.rejoin.platform.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameFile;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.TestGames;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MigrationsTest {
    private final Game game = TestGames.withBody("name: New");
    private final Replica replica = new Replica();

    @AfterEach
    void stop() {
        replica.close();
    }

    @Test
    void replicasThatStartTogetherCreateAndMigrateOnce() {
        List<Integer> rows = Race.run(3, runner -> {
            try (Replica racing = new Replica()) {
                return racing.number(game, "SELECT count(*) FROM gateway.counter");
            }
        });

        assertThat(rows).containsExactly(2, 2, 2);
        assertThat(replica.number(game, "SELECT count(*) FROM gateway.databasechangelog"))
                .isEqualTo(2);
    }

    @Test
    void anOlderSchemaIsBroughtUpToDateDespiteALockLeftByACrash() {
        replica.execute(game, """
                INSERT INTO gateway.outbox (lane, payload) VALUES ('kept', '1');
                DROP TABLE gateway.counter;
                DELETE FROM gateway.databasechangelog WHERE id = '2';
                UPDATE gateway.databasechangeloglock SET locked = true, lockedby = 'killed', lockgranted = now()
                """);

        try (Replica upgraded = new Replica()) {
            assertThat(upgraded.number(game, "SELECT count(*) FROM gateway.counter"))
                    .isEqualTo(2);
            assertThat(upgraded.number(game, "SELECT count(*) FROM gateway.outbox"))
                    .isOne();
        }
    }

    @Test
    void aNewerSchemaIsRefusedAndOtherGamesGoOn() {
        replica.execute(game, "UPDATE gateway.databasechangelog SET id = '3' WHERE id = '2'");

        try (Replica older = new Replica()) {
            assertThatThrownBy(() -> older.database.prepare(game))
                    .hasMessageContainingAll("newer Rejoin", Replica.POSTGRES.databaseOf(game.id()));
            assertThatThrownBy(() -> older.number(game, "SELECT 1"))
                    .isInstanceOfSatisfying(
                            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Code.UNAVAILABLE));
            assertThat(older.number(Replica.SHARED_GAME, "SELECT 1")).isOne();
        }
    }

    @Test
    void eachGameHasItsOwnDatabaseWhateverItsId() {
        Game awkward = GameFile.parse("g.yaml", ("name: A\nid: 1-" + "x".repeat(30)).getBytes(UTF_8));
        replica.execute(awkward, "DELETE FROM gateway.counter");

        assertThat(replica.number(awkward, "SELECT count(*) FROM gateway.counter"))
                .isZero();
        assertThat(replica.number(Replica.SHARED_GAME, "SELECT count(*) FROM gateway.counter"))
                .isEqualTo(2);
    }
}
