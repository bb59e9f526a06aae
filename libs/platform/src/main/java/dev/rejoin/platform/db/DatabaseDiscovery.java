package dev.rejoin.platform.db;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.platform.time.Subscriptions;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Migrates the games that have a database and puts them in use, before anyone asks for them. One query finds them all:
 * at the start, when a game is added, and now and then for what another replica or a restore has made.
 */
public final class DatabaseDiscovery {
    private static final Duration PERIOD = Duration.ofMinutes(1);

    private final ConnectionBudget budget;
    private final DatabaseProvisioner provisioner;
    private final GameCatalogue catalogue;
    private final Clock clock;
    private volatile Instant dueAt = Instant.MIN;

    /**
     * @param readyGames how many games have a database that works
     * @param blankReady whether there are games without one, and they work
     * @param failures by the game's id, or {@link PostgresServer#BLANK}
     */
    public record Outcome(int readyGames, boolean blankReady, Map<String, SQLException> failures) {
        /** The key of the failure that should stop a start: nothing works, or only what has no data in an older Rejoin. */
        public Optional<String> fatal() {
            if (readyGames > 0) {
                return Optional.empty();
            }
            return failures.keySet().stream()
                    .filter(id -> failures.get(id) instanceof Migrations.NewerSchema)
                    .findFirst()
                    .or(() -> blankReady
                            ? Optional.empty()
                            : failures.keySet().stream().findFirst());
        }
    }

    DatabaseDiscovery(
            ConnectionBudget budget,
            DatabaseProvisioner provisioner,
            GameCatalogue catalogue,
            Subscriptions subscriptions,
            Clock clock) {
        this.budget = budget;
        this.provisioner = provisioner;
        this.catalogue = catalogue;
        this.clock = clock;
        subscriptions.add(() -> catalogue.watch(game -> dueAt = Instant.MIN));
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void prepareIfDue() {
        if (clock.instant().isBefore(dueAt)) {
            return;
        }
        dueAt = clock.instant().plus(PERIOD);
        Map<String, SQLException> failures;
        try {
            failures = prepareAll().failures();
        } catch (SQLException e) {
            failures = Map.of("every game", e);
        }
        if (!failures.isEmpty()) {
            failures.forEach(budget.failures()::log);
            dueAt = Instant.MIN;
        }
    }

    /** Also prepares the blank database, if any game needs it. */
    public Outcome prepareAll() throws SQLException {
        List<Game> games = gamesWithDatabase(budget, catalogue);
        Map<String, SQLException> failures = new LinkedHashMap<>();
        for (Game game : games) {
            try {
                provisioner.prepare(game);
            } catch (SQLException e) {
                failures.put(game.id(), e);
            }
        }
        int readyGames = games.size() - failures.size();
        boolean blankReady = false;
        if (games.size() < catalogue.all().size()) {
            try {
                provisioner.prepareBlank();
                blankReady = true;
            } catch (SQLException e) {
                failures.put(PostgresServer.BLANK, e);
            }
        }
        return new Outcome(readyGames, blankReady, failures);
    }

    static List<Game> gamesWithDatabase(ConnectionBudget budget, GameCatalogue catalogue) throws SQLException {
        String prefix = budget.postgres().databaseOf("");
        return budget
                .query(
                        budget.postgres().homeDatabase(),
                        "SELECT datname FROM pg_database WHERE starts_with(datname, ?)",
                        prefix)
                .stream()
                .map(name -> name.substring(prefix.length()))
                .flatMap(id -> catalogue.byId(id).filter(game -> game.id().equals(id)).stream())
                .toList();
    }
}
