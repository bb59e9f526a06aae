package dev.rejoin.profile.adapter.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each reading of the game's one profile leaves an advisory lock to count, as a read-only transaction can write nothing. */
class LoginQueriesTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    private final Game game = RetailClients.withQuirks("");
    private final Member tony = Member.signUp(game, "Tony");

    @Test
    void aLoginReadsTheProfileOnce() throws IOException {
        tony.logIn("companion");

        assertThat(readsOfALogin()).isEqualTo(1);
    }

    /** The record is checked once it is in place, for a change that was committed while it was being made. */
    @Test
    void makingTheRecordOfAPlayerWhoComesOnlineTakesTwoMore() throws IOException {
        assertThat(readsOfALogin()).isEqualTo(3);
    }

    private int readsOfALogin() throws IOException {
        retail.create(tony, Member.PASSWORD);
        Deployment.execute(game, """
                CREATE FUNCTION profile.counted(id integer) RETURNS boolean COST 10000 LANGUAGE plpgsql
                    AS $$BEGIN PERFORM pg_advisory_lock((random() * 1e15)::bigint); RETURN true; END$$;
                ALTER TABLE profile.profile RENAME TO hidden;
                CREATE VIEW profile.profile AS SELECT * FROM profile.hidden WHERE profile.counted(id)
                """);

        retail.logIn(tony, Member.PASSWORD);

        return Integer.parseInt(Deployment.query(game, """
                SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database
                WHERE locktype = 'advisory' AND datname = current_database()
                """).get(0));
    }
}
