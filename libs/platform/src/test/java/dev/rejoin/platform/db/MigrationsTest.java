package dev.rejoin.platform.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.testkit.TestPgBouncer;
import dev.rejoin.testkit.TestPostgres;
import dev.rejoin.testkit.TestSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
                racing.execute(game, "UPDATE gateway.counter SET value = value + 1 WHERE id = 1");
                return racing.number(game, "SELECT count(*) FROM gateway.counter");
            }
        });

        assertThat(rows).containsExactly(2, 2, 2);
        assertThat(replica.number(game, "SELECT sum(value) FROM gateway.counter"))
                .isEqualTo(3);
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
    void aNewerSchemaIsRefusedAndOtherGamesGoOn() throws SQLException {
        replica.execute(game, "UPDATE gateway.databasechangelog SET id = '3' WHERE id = '2'");

        try (Replica older = new Replica()) {
            older.catalogue.put(game);
            assertThat(older.discovery.prepareAll().failures().get(game.id()).getMessage())
                    .contains("newer Rejoin", Replica.POSTGRES.databaseOf(game.id()));
            assertThatThrownBy(() -> older.number(game, "SELECT 1"))
                    .isInstanceOfSatisfying(
                            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.UNAVAILABLE));
            assertThat(older.number(Replica.SHARED_GAME, "SELECT 1")).isOne();
            assertThatThrownBy(older.budget.failures()::requireNoRecent).hasMessageContainingAll(game.id(), "newer");

            replica.execute(game, "UPDATE gateway.databasechangelog SET id = '2' WHERE id = '3'");
            older.time.advanceSeconds(10);
            assertThat(older.number(game, "SELECT 1")).isOne();
            assertThatNoException().isThrownBy(older.budget.failures()::requireNoRecent);
        }
    }

    @Test
    void aMigrationWaitsForItsPlaceInTheBudget() throws SQLException {
        try (ConnectionBudget budget = new ConnectionBudget(
                new PostgresServer(TestSettings.bind(
                        DatabaseProperties.class,
                        Map.of("rejoin.db.url", TestPostgres.url(), "rejoin.db.connections", 1))),
                replica.time)) {
            Connection only = budget.borrow(budget.postgres().homeDatabase());
            FutureTask<Boolean> migration = new FutureTask<>(() -> {
                new Migrations(budget, "gateway").apply(game.id());
                return true;
            });
            new Thread(migration).start();

            await().until(() -> budget.waiting() == 1);
            only.close();

            assertThat(migration).succeedsWithin(Duration.ofMinutes(1));
        }
    }

    @Test
    void behindPgBouncerNothingIsLeftInASession(@TempDir Path folder) throws IOException {
        try (TestPgBouncer bouncer = new TestPgBouncer(folder)) {
            for (int start = 0; start < 2; start++) {
                try (Replica bounced = new Replica(bouncer.url())) {
                    Race.run(3, runner -> {
                        for (int i = 0; i < 10; i++) {
                            bounced.execute(game, "UPDATE gateway.counter SET value = value + 1 WHERE id = 1");
                        }
                        return runner;
                    });
                    assertThat(bounced.database.write(
                                    game,
                                    () -> bounced.sql
                                            .sql("SHOW lock_timeout")
                                            .query(String.class)
                                            .single()))
                            .isEqualTo("5s");
                    for (int session = 0; session < 3; session++) {
                        assertThat(bounced.number(game, """
                                SELECT (SELECT count(*) FROM pg_prepared_statements) + (SELECT count(*) FROM pg_settings
                                    WHERE source = 'session' AND name ~ 'timeout|search_path')
                                """)).isZero();
                    }
                }
            }

            assertThat(replica.number(game, "SELECT sum(value) FROM gateway.counter"))
                    .isEqualTo(60);
            assertThat(replica.number(game, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"))
                    .isZero();
        }
    }

    @Test
    void liquibaseIsGivenNoParametersOfTheUrl() throws Exception {
        String database = Replica.POSTGRES.homeDatabase();
        try (Connection connection = Replica.POSTGRES.connect(database)) {
            connection.setAutoCommit(false);

            assertThat(connection.getMetaData().getURL()).contains("?");
            assertThat(new SingleTransactionConnection(connection).getURL()).endsWith("/" + database);
        }
    }

    @Test
    void eachGameHasItsOwnDatabaseWhateverItsId() {
        Game awkward = GameFileReader.parse("g.yaml", ("name: A\nid: 1-" + "x".repeat(30)).getBytes(UTF_8));
        replica.execute(awkward, "DELETE FROM gateway.counter");

        assertThat(replica.number(awkward, "SELECT count(*) FROM gateway.counter"))
                .isZero();
        assertThat(replica.number(Replica.SHARED_GAME, "SELECT count(*) FROM gateway.counter"))
                .isEqualTo(2);
    }
}
