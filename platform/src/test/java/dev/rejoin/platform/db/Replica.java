package dev.rejoin.platform.db;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.testkit.TestPostgres;
import dev.rejoin.testkit.TestSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** The database side of one process of a service, with the schema in {@code db/gateway.sql}. */
final class Replica implements AutoCloseable {
    static final Postgres POSTGRES = new Postgres(TestSettings.of(TestPostgres.settings()));
    /** For the tests that need no database of their own. */
    static final Game SHARED_GAME = TestGames.withBody("name: Shared");

    final ManualTime time = new ManualTime();
    final JdbcClient sql;
    final GameDatabase database;
    final Outbox outbox;
    final Receipts receipts;

    private final ConnectionBudget budget = new ConnectionBudget(POSTGRES, time);
    private final Jobs jobs = new Jobs(time);

    Replica() {
        GameCatalogue catalogue = new GameCatalogue();
        catalogue.put(SHARED_GAME);
        CurrentGame source = new CurrentGame(budget);
        sql = JdbcClient.create(source);
        database = new GameDatabase(
                new Migrations(POSTGRES, App.GATEWAY.id()), new DataSourceTransactionManager(source), time);
        outbox = new Outbox(App.GATEWAY, database, sql, catalogue, jobs, new SimpleMeterRegistry());
        receipts = new Receipts(App.GATEWAY, sql, time);
        jobs.start();
    }

    int number(Game game, String query) {
        return database.read(game, () -> sql.sql(query).query(Integer.class).single());
    }

    void execute(Game game, String statement) {
        database.change(game, () -> sql.sql(statement).update());
    }

    @Override
    public void close() {
        jobs.stop();
        budget.close();
    }
}
