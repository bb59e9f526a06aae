package dev.rejoin.platform.db;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.MiniContext;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.testkit.TestPostgres;
import dev.rejoin.testkit.TestSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** The database side of one process of a service, with the schema in {@code db/gateway.sql}. */
final class Replica implements AutoCloseable {
    private static final Map<String, Object> SETTINGS = TestPostgres.settings();
    static final PostgresServer POSTGRES = new PostgresServer(TestSettings.bind(DatabaseProperties.class, SETTINGS));
    /** For the tests that need no database of their own. */
    static final Game SHARED_GAME = TestGames.withBody("name: Shared");

    final ManualTime time = new ManualTime();
    final JdbcClient sql;
    final GameDatabase database;
    final Outbox outbox;
    final IdempotencyRecords idempotencyRecords;
    final ConnectionBudget budget;

    private final MiniContext context = new MiniContext(time);

    Replica() {
        this(TestPostgres.url());
    }

    /** The same databases, by another way. */
    Replica(String url) {
        Map<String, Object> settings = new HashMap<>(SETTINGS);
        settings.put("rejoin.db.url", url);
        budget = new ConnectionBudget(new PostgresServer(TestSettings.bind(DatabaseProperties.class, settings)), time);
        GameCatalogue catalogue = new GameCatalogue();
        catalogue.put(SHARED_GAME);
        GameConnectionProvider source = context.add(new GameConnectionProvider(budget));
        sql = JdbcClient.create(source);
        database = context.add(new GameDatabase(
                new Migrations(budget, App.GATEWAY.id()), new DataSourceTransactionManager(source), source));
        outbox = new Outbox(
                App.GATEWAY, database, sql, catalogue, context.subscriptions, time, new SimpleMeterRegistry());
        idempotencyRecords = new IdempotencyRecords(App.GATEWAY, sql, time);
        context.start();
    }

    int number(Game game, String query) {
        return database.read(game, () -> sql.sql(query).query(Integer.class).single());
    }

    void execute(Game game, String statement) {
        database.change(game, () -> sql.sql(statement).update());
    }

    @Override
    public void close() {
        context.stop();
        budget.close();
    }
}
