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
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** The database side of one process of a service, with the schema in {@code db/gateway.sql}. */
final class Replica implements AutoCloseable {
    private static final Map<String, Object> SETTINGS = TestPostgres.settings();
    static final Postgres POSTGRES = new Postgres(TestSettings.of(SETTINGS));
    /** For the tests that need no database of their own. */
    static final Game SHARED_GAME = TestGames.withBody("name: Shared");

    final ManualTime time = new ManualTime();
    final JdbcClient sql;
    final GameDatabase database;
    final Outbox outbox;
    final Receipts receipts;
    final ConnectionBudget budget;

    private final Jobs jobs = new Jobs(time);

    Replica() {
        this(TestPostgres.url());
    }

    /** The same databases, by another way. */
    Replica(String url) {
        Map<String, Object> settings = new HashMap<>(SETTINGS);
        settings.put("rejoin.db.url", url);
        budget = new ConnectionBudget(new Postgres(TestSettings.of(settings)), time);
        GameCatalogue catalogue = new GameCatalogue();
        catalogue.put(SHARED_GAME);
        CurrentGame source = new CurrentGame(budget);
        sql = JdbcClient.create(source);
        database = new GameDatabase(
                new Migrations(budget, App.GATEWAY.id()), new DataSourceTransactionManager(source), source, jobs);
        outbox = new Outbox(App.GATEWAY, database, sql, catalogue, jobs, new SimpleMeterRegistry());
        receipts = new Receipts(App.GATEWAY, sql, time);
        jobs.every("stalls", Duration.ofSeconds(1), budget.stalls()::check);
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
