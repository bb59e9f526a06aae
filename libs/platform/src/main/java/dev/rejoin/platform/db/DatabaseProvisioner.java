package dev.rejoin.platform.db;

import static dev.rejoin.platform.db.PostgresServer.BLANK;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.App;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Knows which games have a database, creates one when asked, and migrates this service's schema before its first use.
 * The other games share the blank database. That a game has none is never remembered, as any replica may change it.
 */
final class DatabaseProvisioner {
    private final ConnectionBudget budget;
    private final Migrations migrations;
    private final GameCatalogue catalogue;
    private final ImportedDatabaseLimit limit;
    private final Set<String> existing = ConcurrentHashMap.newKeySet();
    private final Set<String> migrated = ConcurrentHashMap.newKeySet();
    private final Map<String, Object> migrationLocks = new ConcurrentHashMap<>();

    @FunctionalInterface
    interface SqlAction {
        void run() throws SQLException;
    }

    private enum Step {
        LOOK_UP,
        CREATE
    }

    DatabaseProvisioner(App app, ConnectionBudget budget, GameCatalogue catalogue, ImportedDatabaseLimit limit) {
        this.budget = budget;
        this.migrations = new Migrations(budget, app.id());
        this.catalogue = catalogue;
        this.limit = limit;
        budget.schemas().put(app.id(), migrations);
    }

    /** Gives the id of the database that the game's work runs in, ready for use: its own, or the blank one's. */
    String locate(Game game) throws SQLException {
        if (migrated.contains(game.id())) {
            return game.id();
        }
        if (!existing.contains(game.id())) {
            track(game.id(), Step.LOOK_UP, () -> {
                if (Migrations.exists(budget, budget.postgres().databaseOf(game.id()))) {
                    existing.add(game.id());
                }
            });
        }
        if (!existing.contains(game.id())) {
            prepareBlank();
            return BLANK;
        }
        prepare(game);
        return game.id();
    }

    /** For a game that has a database. */
    void prepare(Game game) throws SQLException {
        existing.add(game.id());
        try {
            migrate(game.id());
        } finally {
            catalogue.markInUse(game);
        }
    }

    void prepareBlank() throws SQLException {
        migrate(BLANK);
    }

    /** After a failure in it, as another version of Rejoin may have changed it, or an operator dropped it. */
    void recheckBlank() {
        migrated.remove(BLANK);
    }

    /** Throws a {@link dev.rejoin.contracts.error.Refusal} if the game is past the limit, which no admin is. */
    void create(Game game, WriteAttempt write) throws SQLException {
        String database = budget.postgres().databaseOf(game.id());
        track(game.id(), Step.CREATE, () -> {
            if (catalogue.isImported(game) && !write.byAdmin) {
                limit.within(game, write.from, () -> Migrations.createIfMissing(budget, database));
            }
            // Every schema of this process, as one service would not wait for another's migration.
            for (Migrations schema : budget.schemas().values()) {
                schema.apply(game.id());
            }
        });
        prepare(game);
    }

    private void migrate(String id) throws SQLException {
        if (migrated.contains(id)) {
            return;
        }
        synchronized (migrationLocks.computeIfAbsent(id, unused -> new Object())) {
            if (!migrated.contains(id)) {
                track(id, migrations, () -> migrations.apply(id));
                migrated.add(id);
            }
        }
    }

    /** Keeps the outcome for the health check. */
    private void track(String id, Object kind, SqlAction action) throws SQLException {
        DatabaseFailures.Work key = new DatabaseFailures.Work(id, kind);
        budget.failures().requireNoRecentRefusal(key);
        try {
            action.run();
        } catch (SQLException e) {
            budget.failures().failed(key, e);
            throw e;
        }
        budget.failures().succeeded(key);
    }
}
