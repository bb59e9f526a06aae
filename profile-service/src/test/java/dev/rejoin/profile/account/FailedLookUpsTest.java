package dev.rejoin.profile.account;

import static dev.rejoin.profile.Deployment.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.TestGames;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FailedLookUpsTest {
    private final Game game = RIG.add(TestGames.likeThug2());

    @Test
    void aProfileThatCannotBeReadIsNotTakenForOneThatDoesNotExist() {
        Member tony = Member.signUp(game, "Tony");
        Member bam = Member.signUp(game, "Bam");
        Login login = tony.logIn();
        Deployment.execute(game, """
                CREATE FUNCTION unreadable() RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE io_error; END';
                ALTER TABLE profile.profile RENAME TO hidden;
                CREATE VIEW profile.profile AS SELECT * FROM profile.hidden WHERE unreadable()
                """);
        List<Reply> replies = List.of(
                tony.home().get("/v1/profiles/" + tony.id()),
                tony.home().post("/v1/sessions", Map.of("profileId", tony.id(), "password", Member.PASSWORD)),
                login.http().put("/v1/blocks/" + bam.id()));
        Deployment.execute(game, "DROP FUNCTION unreadable CASCADE; ALTER TABLE profile.hidden RENAME TO profile");

        assertThat(replies).extracting(Reply::status).containsExactly(503, 503, 503);
        tony.home().get("/v1/profiles/" + tony.id()).expect(200);
    }
}
