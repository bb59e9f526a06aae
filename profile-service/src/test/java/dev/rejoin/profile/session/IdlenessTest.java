package dev.rejoin.profile.session;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.Deployment.befriend;
import static dev.rejoin.profile.Deployment.each;
import static dev.rejoin.profile.Deployment.online;
import static dev.rejoin.profile.Deployment.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdlenessTest {
    private final Member tony = Member.signUp(GAME, "Tony");

    @ParameterizedTest
    @CsvSource({"game, 90", "server, 200"})
    void aSessionEndsWhenIdleAndARequestPutsThatOff(String client, int seconds) {
        Login login = tony.logIn(client);
        RIG.time.advanceSeconds(seconds - 1);
        login.assertOpen();
        RIG.time.advanceSeconds(seconds - 1);
        assertThat(login.isActive()).isTrue();
        RIG.time.advanceSeconds(5);
        login.assertClosed("expired");
        assertThat(login.awaitEvent("session.closed").get("reason").asString()).isEqualTo("expired");
        assertThat(isOnline()).isFalse();
    }

    @Test
    void anIdleCompanionLosesItsPresenceAndGetsWhatItMissedWhenItIsBack() {
        Login phone = tony.logIn("companion");
        Login bam = online("Bam");
        befriend(phone, bam);
        RIG.time.advanceSeconds(60);
        bam.assertOpen();
        RIG.time.advanceSeconds(40);
        assertThat(each(bam.friends(), "/presence/status")).containsExactly("offline");
        bam.send(phone, "still there?").expect(201);
        phone.assertOpen();
        assertThat(phone.takeEvents("message")).hasSize(1);
        assertThat(each(bam.friends(), "/presence/status")).containsExactly("online");
    }

    @Test
    void aCompanionEndsAfterThirtyIdleDays() {
        Login used = tony.logIn("companion");
        Login forgotten = tony.logIn("companion");
        RIG.time.advanceSeconds(100);
        RIG.time.skip(Duration.ofDays(29));
        used.assertOpen();
        RIG.time.skip(Duration.ofDays(1));
        forgotten.assertClosed("expired");
        used.assertOpen();
    }

    @Test
    void aCompanionInUseForAMonthIsNotIdleWhenLiveStateIsLost() {
        Login phone = tony.logIn("companion");
        RIG.time.skip(Duration.ofDays(31));
        phone.assertOpen();
        RIG.time.advanceSeconds(1);
        RIG.backplane.clear();
        phone.assertOpen();
    }

    @Test
    void timeForWhichTheGatewayWasDownDoesNotCount() {
        Login login = tony.logIn();
        RIG.time.advanceSeconds(80);
        RIG.time.skip(Duration.ofHours(1));
        RIG.time.advanceSeconds(85);
        assertThat(login.isActive()).isTrue();
        RIG.time.advanceSeconds(10);
        login.assertClosed("expired");
    }

    @Test
    void aSessionThatTheDatabaseHasLostStillEnds() {
        Login login = tony.logIn();
        query(GAME, "DELETE FROM profile.session WHERE id = ? RETURNING id", login.session());
        login.logOut();
        login.assertClosed("expired");
        assertThat(isOnline()).isFalse();
    }

    private boolean isOnline() {
        return RIG.bean(OnlinePlayers.class).get(GAME, tony.id()).isPresent();
    }
}
