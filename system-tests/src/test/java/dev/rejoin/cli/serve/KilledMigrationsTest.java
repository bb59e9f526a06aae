package dev.rejoin.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.platform.db.ConnectionBudget;
import dev.rejoin.platform.db.DatabaseProperties;
import dev.rejoin.platform.db.Migrations;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestPostgres;
import dev.rejoin.testkit.TestSettings;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Each changeset of each service, cut off at the worst moment: done, and not yet recorded. */
class KilledMigrationsTest {
    private static final Map<String, Integer> IN_THE_FIRST_RELEASE = Map.of("motd", 3, "profile", 4, "match", 2);

    /** Ends the connection that records the changeset named in {@code public.victim}. */
    private static final String TRAP = """
            CREATE TABLE public.victim (id text);
            CREATE FUNCTION public.die() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN
                PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60) FROM public.victim WHERE id = NEW.id;
                RETURN NEW;
            END';
            CREATE FUNCTION public.arm() RETURNS event_trigger LANGUAGE plpgsql AS 'DECLARE log text; BEGIN
                FOR log IN SELECT object_identity FROM pg_event_trigger_ddl_commands()
                        WHERE object_identity LIKE ''%.databasechangelog'' LOOP
                    EXECUTE format(''CREATE TRIGGER die BEFORE INSERT ON %s FOR EACH ROW EXECUTE FUNCTION public.die()'', log);
                END LOOP;
            END';
            CREATE EVENT TRIGGER arm ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION public.arm()
            """;

    /** Each kill would print 400 lines of stack traces. */
    private final Logger liquibaseLog = Logger.getLogger("liquibase");

    private final PostgresServer postgres =
            new PostgresServer(TestSettings.bind(DatabaseProperties.class, TestPostgres.settings()));
    private final ConnectionBudget budget = new ConnectionBudget(postgres, new ManualTime());
    private final String database = postgres.databaseOf("game");
    private SingleConnectionDataSource connection;
    private JdbcClient sql;

    @BeforeEach
    void connect() throws SQLException {
        liquibaseLog.setLevel(Level.OFF);
        Migrations.createIfMissing(budget, database);
        connection = new SingleConnectionDataSource(postgres.connect(database), true);
        sql = JdbcClient.create(connection);
    }

    @AfterEach
    void disconnect() {
        liquibaseLog.setLevel(Level.WARNING);
        connection.destroy();
        budget.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"motd", "profile", "match"})
    void aKillLeavesNoTraceAndTheNextStartGoesOn(String schema) throws SQLException {
        Migrations migrations = new Migrations(budget, schema);
        List<String> changesets = Migrations.changesetsOf(schema);
        sql.sql(TRAP).update();
        for (String changeset : changesets) {
            int count = changesets.indexOf(changeset) + 1;
            List<String> before = layoutOf(schema);
            sql.sql("INSERT INTO victim VALUES (?)").param(changeset).update();

            assertThatThrownBy(() -> migrations.applyFirst(count, database)).isInstanceOf(SQLException.class);
            assertThat(layoutOf(schema)).as(changeset).isEqualTo(before);

            sql.sql("DELETE FROM victim").update();
            migrations.applyFirst(count, database);
        }
        assertThat(recordedIn(schema)).isEqualTo(changesets);
    }

    @ParameterizedTest
    @ValueSource(strings = {"motd", "profile", "match"})
    void whatTheFirstReleaseLeftHalfDoneOpensAgain(String schema) throws SQLException {
        Migrations migrations = new Migrations(budget, schema);
        List<String> changesets = Migrations.changesetsOf(schema);
        migrations.applyFirst(changesets.size(), database);
        List<String> whole = layoutOf(schema);
        for (int count = 1; count <= IN_THE_FIRST_RELEASE.get(schema); count++) {
            sql.sql("DROP SCHEMA " + schema + " CASCADE").update();
            migrations.applyFirst(count, database);
            sql.sql("DELETE FROM " + schema + ".databasechangelog WHERE id = ?")
                    .param(changesets.get(count - 1))
                    .update();
            sql.sql("UPDATE " + schema + ".databasechangeloglock SET locked = true")
                    .update();

            migrations.applyFirst(changesets.size(), database);

            assertThat(recordedIn(schema)).isEqualTo(changesets);
            assertThat(layoutOf(schema)).isEqualTo(whole);
        }
    }

    private List<String> recordedIn(String schema) {
        return sql.sql("SELECT id FROM " + schema + ".databasechangelog ORDER BY orderexecuted")
                .query(String.class)
                .list();
    }

    /** The columns of every table and index. */
    private List<String> layoutOf(String schema) {
        return sql.sql("""
                SELECT relname || '.' || attname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
                WHERE relnamespace = to_regnamespace(?) AND attnum > 0 ORDER BY 1
                """).param(schema).query(String.class).list();
    }
}
