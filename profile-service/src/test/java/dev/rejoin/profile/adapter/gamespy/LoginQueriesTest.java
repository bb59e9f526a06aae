package dev.rejoin.profile.adapter.gamespy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.account.RetailAuthenticator;
import dev.rejoin.profile.account.RetailProof;
import dev.rejoin.profile.session.LoginService;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each reading of the game's one profile leaves an advisory lock to count, as a read-only transaction can write nothing. */
class LoginQueriesTest {
    @RegisterExtension
    final RetailClients retail = new RetailClients();

    private final Game game = RetailClients.withQuirks("");
    private final Member tony = Member.signUp(game, "Tony");

    @Test
    void aLoginOfAPlayerWhoIsOnlineReadsTheProfileOnce() throws IOException {
        tony.logIn("companion");

        assertThat(readsOfALogin()).isEqualTo(1);
    }

    @Test
    void aLoginOfAPlayerWhoComesOnlineReadsTheProfileOnce() throws IOException {
        assertThat(readsOfALogin()).isEqualTo(1);
    }

    @Test
    void aRenameAfterThatReadingIsNotLost() {
        OnlinePlayer online = logInOvertakenBy(() -> {
            Login companion = tony.logIn("companion");
            companion.http().patch("/v1/profiles/me", Map.of("name", "Birdman")).expect(200);
            companion.logOut();
        });

        assertThat(online.card().name()).isEqualTo("Birdman");
    }

    @Test
    void aBlockAfterThatReadingIsNotLost() {
        Login bam = Member.signUp(game, "Bam").logIn();

        OnlinePlayer online =
                logInOvertakenBy(() -> bam.http().put("/v1/blocks/" + tony.id()).expect(204));

        assertThat(online.blockedBy()).containsExactly(bam.player().session().accountId());
    }

    private OnlinePlayer logInOvertakenBy(Runnable change) {
        retail.create(tony, Member.PASSWORD);
        InetAddress from = InetAddress.getLoopbackAddress();
        RetailProof proof = Deployment.RIG
                .bean(RetailAuthenticator.class)
                .byNick(game, tony.name(), tony.email(), Member.PASSWORD::equals, from);
        change.run();
        OnlinePlayers players = Deployment.RIG.bean(OnlinePlayers.class);
        assertThat(players.get(game, tony.id())).isEmpty();

        Deployment.RIG.bean(LoginService.class).logInRetail(game, () -> proof, from);

        return players.get(game, tony.id()).orElseThrow();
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
