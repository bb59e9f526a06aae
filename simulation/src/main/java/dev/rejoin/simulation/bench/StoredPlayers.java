package dev.rejoin.simulation.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.Level;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.simulation.SimulationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.core.io.ClassPathResource;

/** The stored players. They are written straight into the database, as hashing their passwords would take hours. */
final class StoredPlayers {
    static final String PASSWORD = "a benchmark's password";
    private static final int FRIENDS = 20;

    private final InstanceUnderTest underTest;
    private final String secret = Ids.secret();
    private String passwordHash = "";
    private int size;
    private int ring;

    StoredPlayers(InstanceUnderTest underTest) {
        this.underTest = underTest;
    }

    int size() {
        return size;
    }

    /** Takes over the password of the one player who has signed up. */
    void createFirst(int players) {
        try (Connection connection = underTest.database();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT password_hash FROM profile.account")) {
            row.next();
            passwordHash = row.getString(1);
        } catch (SQLException e) {
            throw failure(e);
        }
        execute("TRUNCATE profile.account, profile.outbox, match.player CASCADE");
        ring = players;
        execute(script("friends", Map.of("last", ring, "step", step())));
        growTo(players);
    }

    /** Later players have no friends. */
    void growTo(int players) {
        String levels = BenchGame.LEVELS.stream()
                .map(level -> "" + Level.checksumOf(level))
                .collect(Collectors.joining(", "));
        execute(script(
                "players",
                Map.of("first", size + 1, "last", players, "hash", "'" + passwordHash + "'", "levels", levels)));
        size = players;
        // Or PostgreSQL would catch up on this during a measurement.
        execute("VACUUM ANALYZE", "CHECKPOINT");
    }

    int friendOf(int player) {
        return (player - 1 + step()) % ring + 1;
    }

    String tokenOf(int player) {
        return secret + player;
    }

    /** Stores a session for each, which its first request takes up as after a restart. */
    void logIn(int first, int last, ClientKind kind) {
        execute("""
                INSERT INTO profile.session (id, profile_id, account_id, client, last_seen)
                SELECT left(encode(sha256(('%s' || n)::bytea), 'hex'), 32), n, n, '%s', now()
                FROM generate_series(%d, %d) n
                """.formatted(secret, kind, first, last));
    }

    /** The instance must then be started again. */
    void forgetSessions() {
        execute("DELETE FROM profile.session");
    }

    /** About 1% of the ring, so that a player's friends are in other rooms and mostly offline. */
    private int step() {
        return Math.max(1, ring / (5 * FRIENDS) - 3);
    }

    private static String script(String name, Map<String, Object> values) {
        try {
            String sql = new ClassPathResource("rejoin/bench/" + name + ".sql", StoredPlayers.class.getClassLoader())
                    .getContentAsString(UTF_8);
            return Pattern.compile("(?<!:):(\\w+)")
                    .matcher(sql)
                    .replaceAll(found -> Matcher.quoteReplacement(String.valueOf(values.get(found.group(1)))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void execute(String... statements) {
        try (Connection connection = underTest.database();
                Statement statement = connection.createStatement()) {
            // Checking foreign keys row by row would be most of the time.
            statement.execute("SET session_replication_role = replica");
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static SimulationException failure(SQLException cause) {
        return new SimulationException("Cannot store the benchmark's players: " + cause.getMessage(), cause);
    }
}
