package dev.rejoin.platform.db;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Bounds how many imported games have a database, as a stranger could sign up in thousands of them. */
final class ImportedDatabaseLimit {
    private static final Logger log = LoggerFactory.getLogger(ImportedDatabaseLimit.class);
    private static final Rate PER_ADDRESS = Rate.IMPORTED_GAME_DATABASES_PER_ADDRESS;

    private final ConnectionBudget budget;
    private final GameCatalogue catalogue;
    private final int most;
    private final RateLimiter limiter;
    private final RefusedRequests refused;
    private final Counter refusals;
    private final AtomicBoolean logged = new AtomicBoolean();

    ImportedDatabaseLimit(
            ConnectionBudget budget,
            GameCatalogue catalogue,
            Limits limits,
            RateLimiter limiter,
            RefusedRequests refused,
            MeterRegistry meters) {
        this.budget = budget;
        this.catalogue = catalogue;
        this.most = limits.of(Limit.IMPORTED_GAME_DATABASES);
        this.limiter = limiter;
        this.refused = refused;
        this.refusals = meters.counter("rejoin.db.limit.refusals");
    }

    /** Runs the creation of the game's database if there is room for it, and else throws a {@link Refusal}. */
    void within(Game game, @Nullable InetAddress from, DatabaseProvisioner.SqlAction creation) throws SQLException {
        // Refusals need not queue for the lock.
        requireRoom(game);
        PostgresServer postgres = budget.postgres();
        // CREATE DATABASE runs outside any transaction, so replicas take turns on a second connection. That is not the
        // budget's, and not to the home database, so that it cannot take the last one here or in PgBouncer.
        synchronized (this) {
            try (Connection turn = postgres.connect(postgres.databaseOf(PostgresServer.BLANK));
                    Statement statement = turn.createStatement()) {
                turn.setNetworkTimeout(Runnable::run, (int) ConnectionBudget.NETWORK_TIMEOUT.toMillis());
                turn.setAutoCommit(false);
                statement.execute("""
                        SET LOCAL idle_in_transaction_session_timeout = '1min'; SET LOCAL lock_timeout = '10s';
                        SELECT pg_advisory_xact_lock(hashtext('create database'))
                        """);
                if (!requireRoom(game)) {
                    create(game, from, creation);
                }
                turn.commit();
            }
        }
        logged.set(false);
    }

    /** An address is charged only for a database that it did create. */
    private void create(Game game, @Nullable InetAddress from, DatabaseProvisioner.SqlAction creation)
            throws SQLException {
        if (from == null) {
            creation.run();
            return;
        }
        try {
            limiter.take(PER_ADDRESS, from);
        } catch (Refusal spent) {
            String detail = ("Your address was the first to store data in too many games. Try again in some hours. The"
                            + " operator can run 'rejoin games add %s', or raise %s.")
                    .formatted(game.id(), Limits.setting(PER_ADDRESS));
            refusals.increment();
            refused.add("database", game.id(), "database-limit", detail);
            throw spent.reworded(detail);
        }
        try {
            creation.run();
        } catch (SQLException e) {
            limiter.giveBack(PER_ADDRESS, IpAddresses.subscriber(from), from);
            throw e;
        }
    }

    /** Tells whether the game has its database already. */
    private boolean requireRoom(Game game) throws SQLException {
        List<String> taken = DatabaseDiscovery.gamesWithDatabase(budget, catalogue).stream()
                .filter(catalogue::isImported)
                .map(Game::id)
                .toList();
        if (taken.size() < most || taken.contains(game.id())) {
            return taken.contains(game.id());
        }
        // An old protocol may show only the first 100 characters.
        String detail = ("Too many imported games have a database. The operator can run 'rejoin games add %s', or"
                        + " raise %s from %d. Until then this game can store nothing.")
                .formatted(game.id(), Limits.setting(Limit.IMPORTED_GAME_DATABASES), most);
        refusals.increment();
        refused.add("database", game.id(), "database-limit", detail);
        if (!logged.getAndSet(true)) {
            log.warn("A write in {} was refused, and 'rejoin admin refused' lists any more: {}", game.id(), detail);
        }
        throw Refusal.full(detail);
    }
}
