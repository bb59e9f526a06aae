package dev.rejoin.profile.account;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.newEmail;
import static dev.rejoin.profile.Deployment.online;
import static dev.rejoin.profile.Deployment.stranger;
import static dev.rejoin.profile.Member.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.Reply;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmailTest {
    private final Login tony = online("Tony");
    private final String email = newEmail();

    @Test
    void anAccountWithoutAnEmailGetsOneAndLogsInByIt() {
        Http home = stranger(GAME);
        int id = home.post("/v1/profiles", Map.of("name", "Bam", "password", PASSWORD))
                .expect(201)
                .get("id")
                .asInt();
        Member bam = new Member(GAME, id, "Bam", email, home);
        Login login = Login.of(
                bam,
                home.post("/v1/sessions", Map.of("profileId", id, "password", PASSWORD))
                        .expect(201));
        bam.tryLogIn("server", PASSWORD).expectProblem(401, "bad-credentials");
        set(login, PASSWORD, " " + email).expect(204);
        set(login, PASSWORD, email).expect(204);
        assertThat(login.http().get("/v1/profiles/me").expect(200).get("email").asString())
                .isEqualTo(email);
        assertThat(bam.tryLogIn("server", PASSWORD)
                        .expect(201)
                        .at("/profile/id")
                        .asInt())
                .isEqualTo(id);
    }

    @Test
    void aChangeFreesTheOldEmail() {
        set(tony, PASSWORD, email).expect(204);
        tony.assertOpen();
        tony.member().tryLogIn("server", PASSWORD).expectProblem(401, "bad-credentials");
        set(online("Heir"), PASSWORD, tony.member().email()).expect(204);
    }

    @Test
    void ofTwoWhoAskAtOnceOneGetsIt() {
        List<Login> rivals = List.of(tony, online("Bam"));
        List<Reply> replies =
                Race.run(2, i -> set(rivals.get(i), PASSWORD, i == 0 ? email : email.toUpperCase(Locale.ROOT)));
        assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(204, 409);
        set(online("Late"), PASSWORD, email).expectProblem(409, "email-taken");
    }

    @Test
    void itNeedsAnEmailAndThePasswordWhichCannotBeGuessed() {
        set(tony, PASSWORD, "no at sign").expectProblem(400, "invalid", "name@domain");
        tony.http().put("/v1/profiles/me/email", Map.of("password", PASSWORD)).expectProblem(400, "invalid", "'email'");
        Reply reply = set(tony, "guess", email);
        reply.expectProblem(401, "bad-credentials");
        for (int i = 0; i < 100 && reply.status() == 401; i++) {
            reply = set(tony, "guess", email);
        }
        reply.expectProblem(429, "rate-limited", "wrong-passwords");
    }

    private static Reply set(Login login, String password, String email) {
        return login.http().put("/v1/profiles/me/email", Map.of("password", password, "email", email));
    }
}
