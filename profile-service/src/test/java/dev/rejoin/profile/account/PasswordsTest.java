package dev.rejoin.profile.account;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.newEmail;
import static dev.rejoin.profile.Deployment.online;
import static dev.rejoin.profile.Deployment.stranger;
import static dev.rejoin.profile.Member.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PasswordsTest {
    private final Login tony = online("Tony");

    @Test
    void aChangeClosesTheOtherSessionsAndRetiresTheOldPassword() {
        Login phone = tony.member().logIn("companion");
        Login server = tony.member().logIn("server");
        change("a guess").expectProblem(401, "bad-credentials");
        phone.assertOpen();
        change(PASSWORD).expect(204);
        tony.assertOpen();
        phone.assertClosed("logout");
        server.assertClosed("logout");
        tony.member().tryLogIn("game", PASSWORD).expectProblem(401, "bad-credentials");
        tony.member().tryLogIn("game", "a new one").expect(201);
    }

    @Test
    void noLoginWithTheOldPasswordOutlivesAChangeThatItRaced() {
        List<Reply> replies =
                Race.run(6, i -> i == 3 ? change(PASSWORD) : tony.member().tryLogIn("server", PASSWORD));
        assertThat(replies.get(3).status()).isEqualTo(204);
        assertThat(RIG.bean(OnlinePlayers.class)
                        .get(GAME, tony.id())
                        .orElseThrow()
                        .sessions())
                .extracting(SessionActivity::session)
                .containsExactly(tony.session());
    }

    @Test
    void anUnknownEmailIsAnsweredAndThrottledAsAWrongPasswordIs() {
        Member real = tony.member().through(stranger(GAME));
        Member nobody = new Member(GAME, 0, "", newEmail(), stranger(GAME));
        for (int i = 0; i < 11; i++) {
            assertThat(nobody.tryLogIn("game", "guess").body())
                    .isEqualTo(real.tryLogIn("game", "guess").body());
        }
    }

    @Test
    void guessersAreThrottledButNotAnAddressThatHasLoggedInBefore() {
        for (int i = 0; i < 10; i++) {
            fromElsewhere("guess").expectProblem(401, "bad-credentials");
        }
        Reply throttled = fromElsewhere(PASSWORD);
        throttled.expectProblem(429, "rate-limited", "wrong-passwords-per-account");
        stranger(GAME)
                .post("/v1/sessions", Map.of("profileId", tony.id(), "password", PASSWORD))
                .expectProblem(429, "rate-limited");
        tony.member().tryLogIn("game", PASSWORD).expect(201);
        RIG.time.advanceSeconds(Integer.parseInt(throttled.header("Retry-After")));
        fromElsewhere(PASSWORD).expect(201);
    }

    @Test
    void everyRouteThatChecksAPasswordCountsAgainstOneAllowance() {
        for (int i = 0; i < 5; i++) {
            change("guess").expectProblem(401, "bad-credentials");
            tony.http()
                    .send("DELETE", "/v1/profiles/me", Map.of("password", "guess"))
                    .expectProblem(401, "bad-credentials");
        }
        change(PASSWORD).expectProblem(429, "rate-limited");
        tony.member().tryLogIn("game", PASSWORD).expectProblem(429, "rate-limited");
    }

    @Test
    void anAddressThatGuessesAtManyAccountsIsThrottledExceptForItsOwnPlayers() {
        Http home = tony.member().home();
        Member newcomer = Member.signUp(GAME, "Newcomer").through(home);
        Member victim = Member.signUp(GAME, "Victim").through(home);
        // Only the first ten of these try a password, so only they count against the address.
        for (int i = 0; i < 40; i++) {
            victim.tryLogIn("game", "guess").expect(i < 10 ? 401 : 429);
        }
        for (int i = 10; i < Deployment.WRONG_PASSWORDS_PER_ADDRESS; i++) {
            home.post("/v1/sessions", Map.of("email", newEmail(), "password", "guess"))
                    .expect(401);
        }
        newcomer.tryLogIn("game", PASSWORD).expectProblem(429, "rate-limited", "wrong-passwords-per-address");
        tony.member().tryLogIn("game", PASSWORD).expect(201);
    }

    @Test
    void rightPasswordsAtOnceAreNeverThrottled() {
        assertThat(Race.run(16, i -> tony.member().tryLogIn("server", PASSWORD).status()))
                .containsOnly(201);
    }

    private Reply fromElsewhere(String password) {
        return tony.member().through(stranger(GAME)).tryLogIn("game", password);
    }

    private Reply change(String current) {
        return tony.http().put("/v1/profiles/me/password", Map.of("current", current, "new", "a new one"));
    }
}
