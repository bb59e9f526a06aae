package dev.rejoin.platform.db;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.BackplaneTopics;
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
    final GameCatalogue catalogue = new GameCatalogue();
    final SimpleMeterRegistry meters = new SimpleMeterRegistry();

    /** It is not scheduled. */
    final DatabaseDiscovery discovery;

    private final MiniContext context = new MiniContext(time);

    Replica() {
        this(TestPostgres.url());
    }

    /** The same databases, by another way. */
    Replica(String url) {
        Map<String, Object> settings = new HashMap<>(SETTINGS);
        settings.put("rejoin.db.url", url);
        budget = new ConnectionBudget(new PostgresServer(TestSettings.bind(DatabaseProperties.class, settings)), time);
        catalogue.put(SHARED_GAME);
        GameConnectionProvider source = context.add(new GameConnectionProvider(budget));
        sql = JdbcClient.create(source);
        DatabaseProvisioner provisioner = new DatabaseProvisioner(App.GATEWAY, budget, catalogue, limitOfOne());
        database = context.add(new GameDatabase(provisioner, new DataSourceTransactionManager(source), source));
        discovery = new DatabaseDiscovery(budget, provisioner, catalogue, context.subscriptions, time);
        outbox = new Outbox(
                App.GATEWAY, database, sql, catalogue, context.subscriptions, time, new SimpleMeterRegistry());
        idempotencyRecords = new IdempotencyRecords(App.GATEWAY, sql, time);
        context.start();
    }

    private ImportedDatabaseLimit limitOfOne() {
        Limits limits = new Limits(TestSettings.of(Map.of(
                Limits.setting(Limit.IMPORTED_GAME_DATABASES),
                1,
                Limits.setting(Rate.IMPORTED_GAME_DATABASES_PER_ADDRESS),
                "1/24h")));
        return new ImportedDatabaseLimit(
                budget,
                catalogue,
                limits,
                new RateLimiter(limits, time),
                new RefusedRequests(new BackplaneTopics(
                        new MemoryBackplane(),
                        dev.rejoin.contracts.live.Replica.random(),
                        context.subscriptions,
                        meters)),
                meters);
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
