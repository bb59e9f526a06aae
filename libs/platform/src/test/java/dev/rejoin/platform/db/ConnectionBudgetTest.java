package dev.rejoin.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.TestPostgres;
import dev.rejoin.testkit.TestSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionBudgetTest {
    private static final List<String> DATABASES =
            IntStream.range(0, 6).mapToObj(number -> "budget" + number).toList();
    private static final String FIRST = DATABASES.get(0);
    private static final int BUDGET = 3;
    private static Connection admin;

    private final ManualTime time = new ManualTime();
    private final ConnectionBudget budget = budget(TestPostgres.url());

    @BeforeAll
    static void createDatabases() throws SQLException {
        admin = Replica.POSTGRES.connect(Replica.POSTGRES.homeDatabase());
        try (Statement statement = admin.createStatement()) {
            for (String database : DATABASES) {
                statement.execute("CREATE DATABASE " + database);
            }
        }
    }

    @AfterAll
    static void disconnect() throws SQLException {
        admin.close();
    }

    @AfterEach
    void closingLeavesNoConnection() {
        budget.close();
        awaitOpen(0);
    }

    @Test
    void manyDatabasesShareFewConnections() {
        AtomicInteger lent = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Race.run(8, runner -> {
            for (int turn = 0; turn < 10; turn++) {
                String database = DATABASES.get((runner + turn) % DATABASES.size());
                try (Connection connection = budget.borrow(database)) {
                    most.accumulateAndGet(lent.incrementAndGet(), Math::max);
                    assertThat(ask(connection, "current_database()")).isEqualTo(database);
                    lent.decrementAndGet();
                } catch (SQLException e) {
                    throw new AssertionError(e);
                }
            }
            return runner;
        });

        assertThat(most).hasValueLessThanOrEqualTo(BUDGET);
        awaitOpen(BUDGET);
    }

    @Test
    void theLeastRecentlyUsedConnectionMakesRoom() throws SQLException {
        String kept = backendOf(FIRST);
        String evicted = backendOf(DATABASES.get(1));
        backendOf(DATABASES.get(2));
        backendOf(FIRST);
        backendOf(DATABASES.get(3));

        assertThat(backendOf(FIRST)).isEqualTo(kept);
        assertThat(backendOf(DATABASES.get(1))).isNotEqualTo(evicted);
    }

    @Test
    void connectionsThatIdleForAMinuteAreClosed() throws SQLException {
        backendOf(DATABASES.get(1));
        time.advanceSeconds(31);
        String recent = backendOf(FIRST);
        time.advanceSeconds(30);
        budget.shrink();

        awaitOpen(1);
        assertThat(backendOf(FIRST)).isEqualTo(recent);
    }

    @Test
    void whoeverHasQueuedLongHardlyWaitsForALock() throws SQLException, InterruptedException, ExecutionException {
        List<Connection> all = List.of(budget.borrow(FIRST), budget.borrow(FIRST), budget.borrow(FIRST));
        FutureTask<Connection> queued = new FutureTask<>(() -> budget.borrow(FIRST));
        new Thread(queued).start();
        await().until(() -> budget.waiting() == 1);
        time.advanceSeconds(4);
        for (Connection connection : all) {
            connection.close();
        }
        try (Connection connection = queued.get()) {
            assertThat(ask(connection, "current_setting('lock_timeout')")).isEqualTo("250ms");
        }
    }

    @Test
    void anOpenTransactionDoesNotReachTheNextBorrower() throws SQLException {
        try (Connection connection = budget.borrow(FIRST);
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("CREATE TABLE abandoned ()");
        }
        try (Connection connection = budget.borrow(FIRST)) {
            assertThat(connection.getAutoCommit()).isTrue();
            assertThat(ask(connection, "to_regclass('abandoned')")).isNull();
        }
    }

    @Test
    void aConnectionKilledWhileIdleIsReplacedUnnoticed() throws SQLException {
        String killed = backendOf(FIRST);
        kill(killed);
        time.advanceSeconds(1);
        assertThat(backendOf(FIRST)).isNotEqualTo(killed);
    }

    @Test
    void aConnectionKilledInUseFailsOnlyItsBorrower() throws SQLException {
        for (int i = 0; i <= BUDGET; i++) {
            try (Connection connection = budget.borrow(FIRST)) {
                kill(ask(connection, "pg_backend_pid()"));
                assertThatThrownBy(() -> ask(connection, "1")).isInstanceOf(SQLException.class);
            }
        }
        assertThat(backendOf(FIRST)).isNotEmpty();
    }

    @Test
    void aConnectionThatDiesAsItIsGivenBackFailsNobodyElse() throws SQLException {
        Connection connection = budget.borrow(FIRST);
        connection.setAutoCommit(false);
        String killed = ask(connection, "pg_backend_pid()");
        kill(killed);
        assertThatThrownBy(connection::close).isInstanceOf(SQLException.class);

        assertThat(backendOf(FIRST)).isNotEqualTo(killed);
    }

    @Test
    void aFailedConnectCostsNothing() throws SQLException {
        for (int i = 0; i <= BUDGET; i++) {
            assertThatThrownBy(() -> budget.borrow("missing")).hasMessageContaining("missing");
        }
        assertThat(backendOf(FIRST)).isNotEmpty();
    }

    @Test
    void aServerThatNeverAnswersIsGivenUpOnAndThoseWaitingAreToldWhy() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                ConnectionBudget stalled = budget("jdbc:postgresql://127.0.0.1:" + silent.getLocalPort()
                        + "/x?sslmode=disable&gssEncMode=disable")) {
            List<String> failures = Race.run(
                    BUDGET + 1,
                    runner -> catchThrowable(() -> stalled.borrow(FIRST)).getMessage());

            assertThat(failures)
                    .filteredOn(message -> message.contains("rejoin.db.connections"))
                    .hasSize(1);
            assertThat(failures)
                    .filteredOn(message -> message.contains("timed out"))
                    .hasSize(BUDGET);
        }
    }

    @ParameterizedTest
    @CsvSource({"rejoin.db.url,postgres://localhost", "rejoin.db.prefix,a\"b", "rejoin.db.connections,0"})
    void aWrongSettingIsNamed(String setting, String value) {
        Map<String, Object> settings = new HashMap<>(TestPostgres.settings());
        settings.put(setting, value);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new PostgresServer(TestSettings.bind(DatabaseProperties.class, settings)))
                .withMessageStartingWith(setting);
    }

    private ConnectionBudget budget(String url) {
        return new ConnectionBudget(
                new PostgresServer(TestSettings.bind(
                        DatabaseProperties.class, Map.of("rejoin.db.url", url, "rejoin.db.connections", BUDGET))),
                time);
    }

    private String backendOf(String database) throws SQLException {
        try (Connection connection = budget.borrow(database)) {
            return ask(connection, "pg_backend_pid()");
        }
    }

    private static void kill(String backend) throws SQLException {
        assertThat(ask(admin, "pg_terminate_backend(" + backend + ", 20000)")).isEqualTo("t");
    }

    private static void awaitOpen(int count) {
        await().pollDelay(Duration.ZERO)
                .until(
                        () -> ask(
                                admin,
                                "count(*) FROM pg_stat_activity WHERE datname LIKE 'budget_' AND backend_type = 'client backend'"),
                        Integer.toString(count)::equals);
    }

    private static String ask(Connection connection, String what) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + what)) {
            row.next();
            return row.getString(1);
        }
    }
}
