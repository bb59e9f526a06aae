package dev.rejoin.cli.backup;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.platform.db.ConnectionBudget;
import dev.rejoin.platform.db.Migrations;
import dev.rejoin.platform.db.PostgresServer;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** New databases that take the places of games' own, all in one transaction or not at all. */
final class DatabaseSwap implements AutoCloseable {
    private final PostgresServer postgres;
    private final DatabaseConnection lock;
    private final DatabaseConnection home;
    private final Consumer<String> warnings;
    private final List<String> games = new ArrayList<>();
    private boolean begun;

    DatabaseSwap(PostgresServer postgres, Consumer<String> warnings) throws SQLException {
        this.postgres = postgres;
        this.warnings = warnings;
        this.lock = new DatabaseConnection(postgres, postgres.homeDatabase());
        try {
            lock.begin("READ ONLY");
            if (!lock.texts("SELECT pg_try_advisory_xact_lock(hashtext(?))", "restore " + postgres.databaseOf(""))
                    .equals(List.of("t"))) {
                throw new CommandException("Another restore is under way on this PostgreSQL. Wait until it is over.");
            }
            this.home = new DatabaseConnection(postgres, postgres.homeDatabase());
        } catch (SQLException | CommandException e) {
            lock.close();
            throw e;
        }
    }

    boolean exists(String game) throws SQLException {
        return !home.texts("SELECT 1 FROM pg_database WHERE datname = ?", postgres.databaseOf(game))
                .isEmpty();
    }

    /** A service that is idle has no connection. It notices the swap itself, and then refuses the game until it restarts. */
    void requireUnused(String game) throws SQLException {
        List<String> users = home.texts("""
SELECT DISTINCT coalesce(nullif(application_name, ''), 'unnamed') FROM pg_stat_activity
WHERE datname = ? AND usename IS NOT NULL AND backend_type IS DISTINCT FROM 'autovacuum worker'
""", postgres.databaseOf(game));
        if (!users.isEmpty()) {
            throw new CommandException(
                    "The database of %s is in use (by %s). Stop every Rejoin service and whatever else is connected, then restore. Nothing was changed."
                            .formatted(game, String.join(", ", users)));
        }
    }

    /** Creates the empty database that will become the game's, and gives its name. */
    String stage(String game) throws SQLException {
        begin();
        games.add(game);
        try (ConnectionBudget connections = new ConnectionBudget(postgres, Clock.systemUTC())) {
            Migrations.createIfMissing(connections, spare("new", game));
        }
        return spare("new", game);
    }

    /**
     * A replaced game for which nothing is staged is left without a database. PostgreSQL refuses to rename one that
     * anyone is connected to, or onto one that has appeared since.
     */
    void commit(Set<String> replaced) throws SQLException {
        begin();
        home.begin("READ WRITE");
        for (String game : replaced) {
            rename(postgres.databaseOf(game), spare("old", game));
        }
        for (String game : games) {
            disconnect(spare("new", game));
            rename(spare("new", game), postgres.databaseOf(game));
        }
        home.execute("COMMIT");
    }

    @Override
    public void close() {
        try (lock;
                home) {
            if (begun) {
                home.execute("ROLLBACK");
                dropSpares();
            }
            lock.execute("COMMIT");
        } catch (SQLException e) {
            warnings.accept("Spare databases are left, which the next restore removes: " + e.getMessage());
        }
    }

    private void begin() throws SQLException {
        if (!begun) {
            dropSpares();
            begun = true;
        }
    }

    /** PgBouncer keeps its connections to a spare database after we have closed ours. */
    private void disconnect(String spare) throws SQLException {
        home.texts(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = ? AND usename = session_user",
                spare);
    }

    private void rename(String from, String to) throws SQLException {
        home.execute("ALTER DATABASE " + DatabaseConnection.quote(from) + " RENAME TO " + DatabaseConnection.quote(to));
    }

    /** No game's id has an underscore. It is hashed, as a name may have only 63 bytes. */
    private String spare(String role, String game) {
        return postgres.databaseOf("_" + role + "_" + Ids.hashOf(game).substring(0, 24));
    }

    /** Also those of a restore that was killed. */
    private void dropSpares() throws SQLException {
        for (String name : home.texts(
                "SELECT datname FROM pg_database WHERE datname ~ ?",
                "^" + postgres.databaseOf("_(new|old)_[0-9a-f]{24}$"))) {
            disconnect(name);
            home.execute("DROP DATABASE " + DatabaseConnection.quote(name));
        }
    }
}
